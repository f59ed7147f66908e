// The app in nuxt-app/, built and served with each compiler, and edited under `nuxt dev`.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import { test } from 'node:test'
import { needsBrowser, openPage } from '../support/browser.mjs'
import { readTree } from '../support/cli.mjs'
import { eventually } from '../support/eventually.mjs'
import { needsRecentNode, recentNodeFolder } from '../support/recent-node.mjs'
import { packBuilt } from '../support/tarball.mjs'
import { Project, recipe, withOfficial } from './project.mjs'

const PATIENCE = 300_000

// Nuxt's first build uses another folder than later ones, and each has a new id and time.
const REPEATABLE = `buildDir: '.nuxt', buildId: 'test', experimental: { appManifest: false }, devtools: { enabled: false },`
const config = recipe('Nuxt')[0].replace('defineNuxtConfig({', `$& ${REPEATABLE}`)

async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

/** Starts a server that lasts as long as the test `t`. Gives its URL once it answers. */
async function start(t, project, args) {
  const port = await freePort()
  const env = { ...project.env, HOST: '127.0.0.1', PORT: port }
  // It leads a group of its own, so that its workers end with it.
  const server = spawn('node', args, { cwd: project.dir, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] })
  let log = ''
  for (const stream of [server.stdout, server.stderr]) stream.on('data', text => (log += text))
  t.after(async () => {
    if (server.exitCode !== null) return
    process.kill(-server.pid, 'SIGKILL')
    await once(server, 'exit')
  })
  const url = `http://127.0.0.1:${port}`
  await eventually(async () => {
    const response = await fetch(url).catch(() => assert.fail(log))
    assert.match(await response.text(), /trunk/, log)
  }, PATIENCE)
  return url
}

async function build(t, project, nuxtConfig) {
  project.write({ 'nuxt.config.ts': nuxtConfig })
  const { output, nativeCalls } = project.run('nuxt build')
  const url = await start(t, project, ['.output/server/index.mjs'])
  const pages = await Promise.all(['/', '/harvest'].map(async page => (await fetch(url + page)).text()))
  const warnings = output.match(/NUXT_B\d+/g)
  return { nativeCalls, result: { client: readTree(project.path('.output/public')), pages, warnings } }
}

test('Nuxt', needsRecentNode, async t => {
  const project = new Project(t, 'nuxt-app', recentNodeFolder)
  project.install(packBuilt(t))

  await t.test('builds the same client bundle, and renders the same HTML', async t => {
    const official = await build(t, project, withOfficial(config))
    const ours = await build(t, project, config)
    assert.deepEqual([official.nativeCalls, ours.nativeCalls >= 18], [0, true])
    assert.deepEqual(ours.result, official.result)

    // Nuxt's diagnostics have found the link to a page that does not exist.
    assert.ok(ours.result.warnings.includes('NUXT_B4025'))
    const [home, harvest] = ours.result.pages
    // `open` is only cast to a boolean if its type is found through `~/`.
    assert.deepEqual(home.match(/(?<=data-open=")\w+/g), ['true', 'false'])
    assert.match(home, /trunk.*bough.*twig.*Picked 0.*Waiting/s)
    assert.doesNotMatch(home, /in the browser|Mounted/)
    assert.equal(harvest.match(/<meter/g).length, 3)
  })

  await t.test('hydrates under `nuxt dev`, and reloads a template without losing state', needsBrowser, async t => {
    project.write({ 'nuxt.config.ts': config })
    fs.writeFileSync(project.callLog, '')
    const url = await start(t, project, ['node_modules/nuxt/bin/nuxt.mjs', 'dev', '--no-fork'])
    const { page, errors } = await openPage(t)
    const counter = project.path('app/components/PickCounter.vue')
    const source = fs.readFileSync(counter, 'utf8')
    // Vite reloads the page whenever it has found more dependencies to bundle, which also resets the count.
    let round = 0
    await eventually(async () => {
      errors.length = 0
      await page.goto(url)
      await page.getByText('Mounted').waitFor()
      await page.locator('#pick').click()
      fs.writeFileSync(counter, source.replace('Picked', `Round ${++round}:`))
      await page.getByText(`Round ${round}:`).waitFor()
      assert.equal(await page.locator('#pick').textContent(), `Round ${round}: 1`)
      assert.match(await page.locator('#width').textContent(), /\d+ widein the browser/)
      assert.deepEqual(errors, [])
    }, PATIENCE)
    assert.ok(project.nativeCalls() > 0)
  })
})
