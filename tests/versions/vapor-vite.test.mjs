// Vapor mode in Vite, from the tarball. Nothing names a version: the project's Vue is found.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { after, test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { withOfficial } from '../hosts/project.mjs'
import { needsBrowser, openPage, serve } from '../support/browser.mjs'
import { eventually } from '../support/eventually.mjs'
import { VAPOR_VERSION, VITE, readFolder, viteProjects, vueFolder, withWarnings } from './support.mjs'
import { ALL_VAPOR, MIXED } from './vapor-app.mjs'

const newProject = viteProjects({ after })

const config = vapor => `import vue from '@vitejs/plugin-vue'
import * as compiler from 'olivine/compiler-sfc'

export default {
  plugins: [vue({ compiler, features: { vapor: ${vapor}, prodHydrationMismatchDetails: true } })],
  build: { minify: false, assetsInlineLimit: 0 },
  optimizeDeps: { include: ['vue'], noDiscovery: true },
}`

const APPS = [
  { name: 'an app with features.vapor', files: { ...ALL_VAPOR, 'vite.config.js': config(true) } },
  { name: 'a mixed app', files: { ...MIXED, 'vite.config.js': config(false) }, isMixed: true },
]

const sees = (read, expected) => eventually(async () => assert.deepEqual(await read(), expected))
const colorOf = locator => () => locator.evaluate(element => getComputedStyle(element).color)

async function useApp(page, isMixed) {
  const items = page.locator('li')
  const counter = page.locator('#counter')
  await sees(() => items.allInnerTexts(), ['1. Wake', '2. <b>Wash</b>', 'Add more'])
  await sees(colorOf(items.first()), 'rgb(1, 1, 1)')
  await sees(() => page.locator('h1 + img').evaluate(image => image.naturalWidth), 7)
  assert.equal(await page.innerText('h1'), '静か')
  if (isMixed) assert.equal(await page.innerText('#late'), 'late!')

  await page.click('#focus')
  await page.evaluate(() => {
    window.classes = []
    const note = () => window.classes.push(...(document.querySelector('small')?.classList ?? []))
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true })
  })
  await page.keyboard.type(' Work')
  await sees(() => page.innerText('small'), '4 letters')
  assert.ok(await page.evaluate(() => window.classes.includes('fade-enter-active')))
  await page.keyboard.press('Enter')
  await sees(() => page.locator('.long li').allInnerTexts(), ['1. Wake', '2. <b>Wash</b>', '3. Work', 'Enough'])
  await sees(colorOf(items.first()), 'rgb(2, 2, 2)')

  const first = await items.first().elementHandle()
  await page.click('#reverse')
  await sees(() => first.innerText(), '3. Wake')

  await counter.click()
  await page.uncheck('#counting')
  await sees(() => counter.count(), 0)
  await page.check('#counting')
  await sees(() => counter.innerText(), 'Count: 1')
}

for (const { name, files, isMixed } of APPS) {
  test(`${name}, built`, async t => {
    const official = { 'official.config.js': withOfficial(files['vite.config.js']) }
    const project = newProject(t, { vue: vueFolder(VAPOR_VERSION) }, { ...files, ...official })

    for (const [side, flags, sign] of [
      ['client', '', /defineVaporComponent\(\{\s*__name: "Counter"/],
      ['server', '--ssr src/server.js', /__name: "Counter",[^}]*__vapor: true/],
    ]) {
      await t.test(`the ${side}'s bundle has the official bytes`, () => {
        const { output, nativeCalls } = project.run(`${VITE} build ${flags} --outDir ours/${side}`)
        assert.ok(nativeCalls > 0)
        assert.doesNotMatch(output, /\[olivine]/)
        assert.equal(project.run(`${VITE} build ${flags} --outDir theirs/${side} -c official.config.js`).nativeCalls, 0)
        const bundle = readFolder(project.path('ours', side))
        assert.deepEqual(bundle, readFolder(project.path('theirs', side)))
        assert.match(Object.values(bundle).join('\n'), sign)
      })
    }

    await t.test("it runs, by itself and on the server's HTML", needsBrowser, async t => {
      const html = project.run('node ours/server/server.js').stdout
      const shell = readFolder(project.path('ours/client'))['index.html']
      project.write({ 'ours/client/rendered.html': shell.replace('</div>', end => html + end) })
      const url = await serve(t, project.path('ours/client'))
      const { page, complaints } = withWarnings(await openPage(t))
      for (const [file, start] of Object.entries({ 'index.html': 'mounted', 'rendered.html': 'hydrated' })) {
        await page.goto(`${url}/${file}`)
        await sees(() => page.getAttribute('body', 'data-started'), start)
        await useApp(page, isMixed)
        assert.deepEqual(complaints, [])
      }
    })
  })

  test(`${name}, in the dev server`, needsBrowser, async t => {
    // Hooks run in order, and the server has to stop before its folder goes.
    t.after(async () => server.kill() && (await once(server, 'exit')))
    const project = newProject(t, { vue: vueFolder(VAPOR_VERSION) }, files)
    const start = `const server = await (await import('vite')).createServer({ server: { host: '127.0.0.1', port: 0 } })
      console.log((await server.listen()).resolvedUrls.local[0])`
    const server = spawn(process.execPath, ['--input-type=module', '-e', start], { cwd: project.dir, env: project.env })
    let log = ''
    for (const stream of [server.stdout, server.stderr]) stream.on('data', text => (log += text))
    const url = await eventually(() => /^http:\S+(?=\n)/m.exec(log)?.[0] ?? assert.fail(log))
    const { page, complaints } = withWarnings(await openPage(t))
    await page.goto(url, { waitUntil: 'networkidle' })
    await useApp(page, isMixed)
    assert.ok(project.nativeCalls() > 0)

    let loads = 0
    page.on('load', () => loads++)
    const edited = { ...files }
    async function edit(name, from, to) {
      // Vite's watcher drops a change that comes right after another.
      await sleep(200)
      project.write({ [name]: (edited[name] = edited[name].replace(from, to)) })
    }
    const counter = page.locator('#counter')
    await edit('src/Counter.vue', 'Count:', 'Clicks:')
    await sees(() => counter.innerText(), 'Clicks: 1')
    await edit('src/Counter.vue', '3, 3, 3', '4, 4, 4')
    await sees(colorOf(counter), 'rgb(4, 4, 4)')
    await edit('src/Counter.vue', 'step = 1', 'step = 10')
    await sees(() => counter.innerText(), 'Clicks: 0')
    await counter.click()
    await sees(() => counter.innerText(), 'Clicks: 10')
    await edit('src/Heading.vue', '<slot />', '<slot />!')
    await sees(() => page.innerText('h1'), '静か!')
    assert.deepEqual({ loads, complaints }, { loads: 0, complaints: [] })
  })
}
