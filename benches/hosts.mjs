// Times whole Vite builds of real component libraries with each compiler, and prints a Markdown table.
// It measures the addon that `npm run build` last built. Each build is a new process, start-up included.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'

const ROUNDS = 3
const COMPILERS = { official: 'vue/compiler-sfc', olivine: 'olivine/compiler-sfc' }

/**
 * Builds the modules that `entry` reaches by relative paths and by the alias `@`, and prints a digest.
 * @param {keyof COMPILERS} engine
 * @param {string} entry
 */
async function buildOnce(engine, entry) {
  const [{ build }, { default: vue }, compiler] = await Promise.all(
    ['vite', '@vitejs/plugin-vue', COMPILERS[engine]].map(name => import(name)),
  )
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
    plugins: [vue({ compiler }), leaveOutMissing],
    resolve: { alias: { '@': root } },
    build: {
      write: false,
      lib: { entry, formats: ['es'], cssFileName: 'style' },
      rollupOptions: { external: /^(?!@\/|plugin-vue:)[@a-z][^:]*$/ },
    },
  })
  const files = [result].flat().flatMap(({ output }) => output)
  const components = new Set(files.flatMap(file => file.moduleIds ?? []).flatMap(id => id.match(/^.*\.vue\b/) ?? []))
    .size
  console.log(
    components,
    createHash('sha256')
      .update(files.map(file => file.code ?? file.source).join('\n'))
      .digest('hex'),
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

  console.log('| Library | Components | Official | Olivine | Gain |\n| --- | --- | --- | --- | --- |')
  for (const [title, entry] of [
    ['reka-ui', path.join(typedLibrary(), 'src/index.ts')],
    ['PrimeVue', primeEntry],
  ]) {
    const best = { official: Infinity, olivine: Infinity }
    const outputs = new Set()
    for (let round = 0; round < ROUNDS; round++) {
      for (const engine of Object.keys(COMPILERS)) {
        const start = performance.now()
        const env = { ...process.env, NODE_ENV: 'production' }
        outputs.add(
          execFileSync(process.execPath, [fileURLToPath(import.meta.url), engine, entry], { encoding: 'utf8', env }),
        )
        best[engine] = Math.min(best[engine], (performance.now() - start) / 1000)
      }
    }
    if (outputs.size > 1) throw new Error(`The bundles of ${title} differ.`)
    const { official, olivine } = best
    console.log(
      `| ${title} | ${parseInt([...outputs][0])} | ${official.toFixed(1)} s | ${olivine.toFixed(1)} s | ${(official / olivine).toFixed(1)}x |`,
    )
  }
}

await (process.argv.length > 2 ? buildOnce(process.argv[2], process.argv[3]) : compare())
