// Measures the CPU time of whole runs of Vite with each compiler, and prints a Markdown table.
// It measures the addon that `npm run build` last built. Each run is a new process, start-up included.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'

const ROUNDS = 3
const COMPILERS = { official: 'vue/compiler-sfc', olivine: 'olivine/compiler-sfc' }

/** @typedef {(vite: any, plugin: unknown, entry: string) => Promise<[components: number, output: string]>} Task */

/**
 * Builds the modules that `entry` reaches by relative paths and by the alias `@`.
 * @type {Task}
 */
async function library({ build }, plugin, entry) {
  const root = path.dirname(entry)
  // PrimeVue publishes its components as source, but not every module that they import.
  const leaveOutMissing = {
    name: 'leave-out-missing',
    resolveId: {
      order: 'post',
      filter: { id: /^\./ },
      handler: (/** @type {string} */ id) => ({ id, external: true }),
    },
  }
  const result = await build({
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [plugin, leaveOutMissing],
    resolve: { alias: { '@': root } },
    build: {
      write: false,
      lib: { entry, formats: ['es'], cssFileName: 'style' },
      rollupOptions: { external: /^(?!@\/|plugin-vue:)[@a-z][^:]*$/ },
    },
  })
  return bundled(result)
}

/** @type {(result: any) => [number, string]} */
function bundled(result) {
  const files = [result].flat().flatMap(({ output }) => output)
  const components = new Set(files.flatMap(file => file.moduleIds ?? []).flatMap(id => id.match(/^.*\.vue\b/) ?? []))
  return [components.size, files.map(file => file.code ?? file.source).join('\n')]
}

/**
 * Bundles and minifies an application together with Vue.
 * @type {Task}
 */
async function application({ build }, plugin, entry) {
  const options = { write: false, rollupOptions: { input: entry } }
  return bundled(
    await build({
      root: path.dirname(entry),
      configFile: false,
      logLevel: 'silent',
      plugins: [plugin],
      build: options,
    }),
  )
}

/**
 * Starts a dev server, and has it transform each module that a page would ask for.
 * @type {Task}
 */
async function firstLoad({ createServer }, plugin, entry) {
  const root = path.dirname(entry)
  const server = await createServer({
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [plugin],
    resolve: { alias: { '@': root } },
    optimizeDeps: { noDiscovery: true },
    server: { middlewareMode: true, ws: false, watch: null, preTransformRequests: false },
  })
  const { client } = server.environments
  const urls = new Set([`/${path.basename(entry)}`])
  for (const url of urls) {
    await client.transformRequest(url)
    for (const imported of (await client.moduleGraph.getModuleByUrl(url)).importedModules)
      if (imported.file?.startsWith(root)) urls.add(imported.url)
  }
  await server.close()
  // The code has source maps in it, which differ in their details.
  return [[...urls].filter(url => url.endsWith('.vue')).length, [...urls].join('\n')]
}

const TASKS = { library, application, firstLoad }

/** @type {(task: keyof TASKS, engine: keyof COMPILERS, entry: string) => Promise<void>} */
async function runOnce(task, engine, entry) {
  const [vite, { default: vue }, compiler] = await Promise.all(
    ['vite', '@vitejs/plugin-vue', COMPILERS[engine]].map(name => import(name)),
  )
  const [components, output] = await TASKS[task](vite, vue({ compiler }), entry)
  const { user, system } = process.cpuUsage()
  console.log(
    JSON.stringify({
      components,
      digest: createHash('sha256').update(output).digest('hex'),
      seconds: (user + system) / 1e6,
    }),
  )
}

async function compare() {
  const [{ realComponents }, { typedLibrary }] = await Promise.all([
    import('../tests/support/corpus.mjs'),
    import('./inputs.mjs'),
  ])
  const primeVue = realComponents().filter(({ name }) => name.startsWith('primevue'))
  const primeEntry = path.join(primeVue[0].filename.slice(0, -primeVue[0].name.length), 'primevue/all-components.js')
  fs.writeFileSync(
    primeEntry,
    primeVue
      .map(({ filename }, index) => `export { default as C${index} } from ${JSON.stringify(filename)}\n`)
      .join(''),
  )

  const reka = path.join(typedLibrary(), 'src/index.ts')
  console.log('| Work | Components | Official | Olivine | Times less |\n| --- | --- | --- | --- | --- |')
  for (const [title, task, entry] of [
    ['Building reka-ui', 'library', reka],
    ['Building PrimeVue', 'library', primeEntry],
    ["A dev server's first load of reka-ui", 'firstLoad', reka],
    [
      'Building the example application',
      'application',
      fileURLToPath(new URL('../examples/tasks/src/main.ts', import.meta.url)),
    ],
  ]) {
    const best = { official: Infinity, olivine: Infinity }
    const outputs = new Map()
    for (let round = 0; round < ROUNDS; round++) {
      for (const engine of Object.keys(COMPILERS)) {
        const env = {
          ...process.env,
          NODE_ENV: task === 'firstLoad' ? 'development' : 'production',
          OLIVINE_BUG_FOR_BUG: 'all',
        }
        const args = [fileURLToPath(import.meta.url), task, engine, entry]
        const { components, digest, seconds } = JSON.parse(
          execFileSync(process.execPath, args, { encoding: 'utf8', env }),
        )
        outputs.set(digest, components)
        best[engine] = Math.min(best[engine], seconds)
      }
    }
    if (outputs.size > 1) throw new Error(`${title}: the outputs differ.`)
    const { official, olivine } = best
    console.log(
      `| ${title} | ${[...outputs.values()]} | ${official.toFixed(2)} s | ${olivine.toFixed(2)} s | ${(official / olivine).toFixed(1)} |`,
    )
  }
}

await (process.argv.length > 2 ? runOnce(...process.argv.slice(2)) : compare())
