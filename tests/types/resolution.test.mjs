// Which file a specifier means, held against TypeScript's own resolver.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { compileSfc } from 'olivine'
import ts from 'typescript'
import { ID, memoryFs, olivine } from '../sfc/support.mjs'
import { olivine as runCommand } from '../support/cli.mjs'
import { scratch, writeFiles } from '../support/scratch.mjs'

const PROPS = 'export interface P { a?: boolean }'
const json = JSON.stringify
const importing = specifier =>
  `<script setup lang="ts">import type { P } from '${specifier}'\ndefineProps<P>()</script>`

/** A project with `PROPS` in each of the files in `typed`, and with the JSON files in `configs`. */
function project(t, typed, configs) {
  const files = typed.split(/\s+/).filter(Boolean)
  return scratch(t, {
    ...Object.fromEntries(files.map(file => [file, PROPS])),
    ...Object.fromEntries(Object.entries(configs).map(([file, it]) => [file, typeof it === 'string' ? it : json(it)])),
  })
}

function found(root, component, specifier) {
  const { dependencies, errors } = compileSfc(importing(specifier), { filename: path.join(root, component) })
  if (errors.length > 0) assert.match(errors[0].message, /Cannot find the module/)
  return errors.length > 0 ? undefined : path.relative(root, dependencies[0]).replaceAll('\\', '/')
}

function parsedConfig(file) {
  return ts.getParsedCommandLineOfConfigFile(file, {}, { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} })
}

/** Returns how many of the specifiers lead to a file. */
function assertAsTypeScript(root, specifiers, { component = 'src/A.vue', config = 'tsconfig.json' } = {}) {
  const { options } = parsedConfig(path.join(root, config))
  const importer = path.join(root, `${component}.ts`)
  const mode = ts.getImpliedNodeFormatForFile(importer, undefined, ts.sys, options)
  const results = specifiers.split(/\s+/).map(specifier => {
    const { resolvedModule } = ts.resolveModuleName(specifier, importer, options, ts.sys, undefined, undefined, mode)
    const file = resolvedModule?.resolvedFileName
    const expected = /\.[cm]?tsx?$/.test(file) ? path.relative(root, file).replaceAll('\\', '/') : undefined
    assert.equal(found(root, component, specifier), expected, `${specifier} under ${json(options)}`)
    return expected
  })
  return results.filter(Boolean).length
}

const inPackages = (name, files) => files.replace(/\S+/g, `node_modules/${name}/$&`)
const PACKAGE_FILES = [
  inPackages('plain', 'main.d.ts index.d.ts sub.d.ts dir/index.d.ts nested/lib.d.ts'),
  inPackages('by-main', 'lib/entry.d.ts index.d.ts'),
  inPackages('bare', 'index.d.ts'),
  inPackages('mapped', 'old.d.ts esm.d.mts cjs.d.cts node.d.ts dev.d.ts hidden.d.ts new.d.ts'),
  inPackages('mapped', 'parts/a.d.ts parts/deep/b.d.ts special/b.d.ts parts/private/c.d.ts'),
  inPackages('versioned', 'index.d.ts sub.d.ts v3/index.d.ts v5/index.d.ts v5/sub.d.ts'),
  inPackages('@types', 'untyped/index.d.ts scope__untyped/index.d.ts scope__untyped/sub.d.ts'),
  inPackages('@scope/typed', 'types/index.d.ts'),
  'node_modules/single.d.ts src/node_modules/bare/index.d.ts src/own.ts src/inner/a.ts',
].join(' ')
const MANIFESTS = {
  'node_modules/typescript/package.json': { version: ts.version },
  'node_modules/plain/package.json': { types: 'main.d.ts' },
  'node_modules/@types/untyped/package.json': {},
  'node_modules/@types/scope__untyped/package.json': {},
  'src/node_modules/bare/package.json': {},
  'node_modules/plain/nested/package.json': { typings: 'lib' },
  'node_modules/by-main/package.json': { main: './lib/entry.js' },
  'node_modules/untyped/package.json': { main: 'index.js' },
  'node_modules/untyped/index.js': '',
  'node_modules/@scope/typed/package.json': { types: './types', exports: './types/index.js' },
  'node_modules/mapped/package.json': {
    types: 'old.d.ts',
    exports: {
      '.': { development: './dev.js', import: { types: './esm.d.mts' }, require: './cjs.cjs' },
      './env': { node: './node.js', default: ['./missing.js', './old.js'] },
      './since': { 'types@<5': './old.d.ts', 'types@>=5.2 <6': './new.d.ts' },
      './*': './parts/*.js',
      './deep/*': './special/*.js',
      './*.js': './parts/*.js',
      './private/*': null,
      './out': '../plain/main.d.ts',
    },
  },
  'node_modules/versioned/package.json': {
    types: 'index.d.ts',
    typesVersions: { '<=3.9 || 4.x': { '*': ['v3/*'] }, '^5.1': { '*': ['v5/*'] } },
  },
}
const PACKAGE_SPECIFIERS = `plain plain/sub.js plain/nope plain/nested by-main bare untyped @scope/untyped
  @scope/untyped/sub.js @scope/typed @scope/typed/types/index.js mapped mapped/env mapped/since mapped/a mapped/a.js
  mapped/deep/b mapped/private/c mapped/hidden.js mapped/out mapped/../plain versioned versioned/sub.js missing
  #own #inner/a #dependency #missing app/own app/missing`

for (const [compilerOptions, type, count] of [
  [{ moduleResolution: 'Bundler', module: 'esnext' }, 'commonjs', 21],
  [{ module: 'preserve', customConditions: ['development'] }, 'module', 21],
  [{ module: 'preserve', resolvePackageJsonExports: false, resolvePackageJsonImports: false }, 'module', 16],
  [{ module: 'nodenext' }, 'module', 21],
  [{ module: 'node16', moduleResolution: 'node16' }, 'commonjs', 21],
  [{ moduleResolution: 'node' }, 'module', 15],
  [{ moduleResolution: 'classic' }, 'module', 3],
]) {
  test(`packages under ${json(compilerOptions)} in a ${type} package`, t => {
    const imports = { '#own': './src/own.js', '#inner/*': './src/inner/*.ts', '#dependency': 'plain' }
    const root = project(t, PACKAGE_FILES, {
      ...MANIFESTS,
      'package.json': { name: 'app', type, imports, exports: { './own': './src/own.js' } },
      'tsconfig.json': { compilerOptions },
    })
    assert.equal(assertAsTypeScript(root, PACKAGE_SPECIFIERS), count)
  })
}

test('paths, baseUrl, rootDirs, typeRoots and moduleSuffixes', t => {
  const files = `src/a.ts src/a/index.ts src/b.d.ts src/b.ts src/c.tsx src/d.ios.ts src/d.ts src/m.mts lib/a.ts lib/e.ts
    lib/deep/a.ts src/deep/a.ts generated/g.ts typings/legacy/index.d.ts node_modules/fallback/index.d.ts src/x#y.ts
    src/dir/main.ts shadowed/a.ts`
  const paths = {
    '@/*': ['src/*', 'lib/*'],
    '@/deep/*': ['lib/deep/*'],
    '/@/*': ['./src/*'],
    '*.model': ['src/*'],
    exact: ['src/b.d.ts'],
    fallback: ['nowhere'],
    'shadowed/*': ['nowhere/*'],
  }
  const compilerOptions = {
    moduleResolution: 'bundler',
    baseUrl: '.',
    paths,
    rootDirs: ['src', 'generated'],
    typeRoots: ['typings'],
    moduleSuffixes: ['.ios', ''],
  }
  const root = project(t, files, { 'tsconfig.json': { compilerOptions }, 'src/dir/package.json': { types: 'main.ts' } })
  const specifiers = `@/a @/a/ @/a.js @/a.ts @/b @/c.js @/c.jsx @/d @/e @/m @/m.mjs @/deep/a /@/a a.model exact fallback
    shadowed/a lib/e ./g ./a/ ./dir legacy @/x#y @/missing ./missing`
  assert.equal(assertAsTypeScript(root, specifiers), 21)
})

test('extends: lists, packages, links, ${configDir} and null', t => {
  const root = project(t, 'app/src/a.ts shared/lib/b.ts app/roots/c.d.ts shared/base/d.ts', {
    'app/tsconfig.json': `\ufeff{ // A comment\n "extends": ["./first", "shared/strict", "preset", "missing"],
      "compilerOptions": { "baseUrl": "src", "baseUrl": null, }, }`,
    'app/first.json': { compilerOptions: { paths: { 'first/*': ['./src/*'] }, moduleResolution: 'bundler' } },
    'app/node_modules/preset/package.json': { tsconfig: 'own.json' },
    'app/node_modules/preset/own.json': { compilerOptions: { typeRoots: ['${configDir}/roots'], baseUrl: '.' } },
    'shared/package.json': { exports: { './strict': './base/strict.json' } },
    'shared/base/strict.json': { compilerOptions: { paths: { 'lib/*': ['../lib/*'], '@/*': ['${configDir}/src/*'] } } },
  })
  fs.symlinkSync(path.join(root, 'shared'), path.join(root, 'app/node_modules/shared'), 'junction')
  const where = { component: 'app/src/A.vue', config: 'app/tsconfig.json' }
  assert.equal(assertAsTypeScript(root, '@/a lib/b c first/a a d', where), 3)
})

test('a file belongs to the config whose `files`, `include` and `exclude` take it', t => {
  const lists = [
    { files: ['../src/listed.vue'] },
    { include: ['../src/*.vue'], exclude: ['../src/b*'] },
    { include: ['../src/**/?.vue', '../src/.hidden/*'] },
    { include: ['../src'], exclude: ['../**/skipped'] },
    { include: ['../src/**/*', '../src/node_modules/kit'] },
  ]
  const components = `listed.vue a.vue b.vue big.vue deep/er/c.vue deep/long.vue .hidden/long.vue deep/skipped/long.vue
    node_modules/kit/long.vue [id]/{a,b}.vue`
    .split(/\s+/)
    .map(name => `src/${name}`)
  const configs = lists.map((list, n) => [`.gen/${n}.json`, { ...list, compilerOptions: { paths: { p: [`./${n}`] } } }])
  const root = project(t, [...components, ...lists.map((_, n) => `.gen/${n}.ts`)].join(' '), {
    ...Object.fromEntries(configs),
    'tsconfig.json': { files: [], references: configs.map(([path]) => ({ path })) },
  })
  const vue = [{ extension: 'vue', isMixedContent: true, scriptKind: ts.ScriptKind.Deferred }]
  const owned = configs.map(
    ([, config]) => ts.parseJsonConfigFileContent(config, ts.sys, `${root}/.gen`, {}, undefined, [], vue).fileNames,
  )
  const owners = components.map(name => owned.findIndex(files => files.some(file => file.endsWith(`/${name}`))))
  assert.deepEqual(new Set(owners), new Set(lists.keys()))
  assert.deepEqual(
    components.map(name => found(root, name, 'p')),
    owners.map(n => `.gen/${n}.ts`),
  )
})

test('a file that no config includes is read as the project that imports it would', t => {
  const config = name => ({ include: [name], compilerOptions: { paths: { '~/*': [`./${name}/*`] } } })
  const root = project(t, 'server/p.ts app/p.ts', {
    'tsconfig.json': { files: [], references: [{ path: 'server.json' }, { path: 'app.json' }] },
    'server.json': config('server'),
    'app.json': config('app'),
    'loose/index.ts': "export type { P } from '~/p'",
  })
  const { dependencies } = compileSfc(importing('../loose'), { filename: path.join(root, 'app/A.vue') })
  assert.match(dependencies[1], /app\/p\.ts$/)
})

test('the configs and manifests that decide are `dependencies`, and are not among the `deps`', t => {
  const root = project(t, 'node_modules/kit/main.d.ts node_modules/inner/index.d.ts near.ts', {
    'tsconfig.json': { extends: './base.json' },
    'base.json': { compilerOptions: { paths: { all: ['./all.ts'] } } },
    'all.ts': "export * from 'kit'",
    'package.json': { imports: { '#kit': 'kit' } },
    'node_modules/kit/package.json': { types: 'main.d.ts' },
  })
  const filename = path.join(root, 'A.vue')
  const names = files => files.map(file => path.relative(root, file).replaceAll('\\', '/')).join(' ')
  const of = (specifier, options) => names(compileSfc(importing(specifier), { filename, ...options }).dependencies)
  const [kit, configs] = ['node_modules/kit', 'tsconfig.json base.json']
  assert.equal(of('./near'), 'near.ts')
  assert.equal(of('./near', { stripTypes: true }), `near.ts ${configs}`)
  assert.equal(of('all'), `all.ts ${kit}/main.d.ts ${configs} ${kit}/package.json`)
  assert.equal(of('#kit'), `${kit}/main.d.ts ${configs} package.json ${kit}/package.json`)
  assert.equal(of('kit/absent'), `${configs} ${kit}/package.json`)
  const { deps } = olivine.compileScript(olivine.parse(importing('#kit'), { filename }).descriptor, { id: ID })
  assert.equal(names(deps), `${kit}/main.d.ts`)
})

test('files in Latin-1 and UTF-16 are read', t => {
  const config = '{ /* é */ "compilerOptions": { "paths": { "@/*": ["./*"] } } }'
  const root = scratch(t, {
    'tsconfig.json': Buffer.from(`\ufeff${config}`, 'utf16le'),
    'latin.ts': Buffer.from(`// Größe\n${PROPS}`, 'latin1'),
    'big.ts': Buffer.from(`\ufeff${PROPS}`, 'utf16le').swap16(),
  })
  assert.equal(found(root, 'A.vue', '@/latin'), 'latin.ts')
  assert.equal(found(root, 'A.vue', '@/big'), 'big.ts')
})

test('a broken tsconfig is named, and read again after the error', t => {
  const root = project(t, 'p.ts', {
    'tsconfig.json': '{\n"compilerOptions": ] }',
    'loop/tsconfig.json': { extends: './tsconfig' },
  })
  const message = name => compileSfc(importing('p'), { filename: path.join(root, name) }).errors[0]?.message
  assert.match(message('A.vue'), /Cannot parse .*tsconfig\.json: .* line 2/)
  assert.match(message('loop/A.vue'), /extends itself/)
  writeFiles(root, { 'tsconfig.json': json({ compilerOptions: { baseUrl: '.' } }) })
  assert.equal(message('A.vue'), undefined)
})

test('`fs.readFile` may compile a component that imports the file being read', () => {
  const files = memoryFs({ '/app/p.ts': PROPS, '/app/tsconfig.json': json({ compilerOptions: { baseUrl: '.' } }) })
  const [entered, inner] = [new Set(), []]
  const compile = filename =>
    olivine.compileScript(olivine.parse(importing('p'), { filename }).descriptor, { id: ID, fs: reentrant }).content
  const reentrant = {
    fileExists: files.fileExists,
    readFile(file) {
      if (!entered.has(file) && entered.add(file)) inner.push(compile('/app/Inner.vue'))
      return files.readFile(file)
    },
  }
  for (const content of [compile('/app/Outer.vue'), ...inner]) assert.match(content, /a: \{ type: Boolean/)
  assert.equal(inner.length, 2)
})

test('the command finds code, and not its types, by the same aliases', t => {
  const links = {
    './a.js': './a.js',
    '@/a': './a.js',
    '@/folder': './folder/index.js',
    '@/x#y': './x%23y.js',
    '#own/a': './a.js',
    '#typed': './b.mjs',
    vue: 'vue',
  }
  const root = project(t, 'src/a.ts src/b.mts src/types.d.ts src/folder/index.ts src/x#y.ts', {
    'tsconfig.json': { compilerOptions: { paths: { '@/*': ['./absent/*', './src/*'] } } },
    'package.json': {
      imports: { '#own/*': './src/*', '#typed': { types: './src/types.d.ts', default: './src/b.mjs' } },
    },
    'src/main.js': Object.keys(links)
      .map(specifier => `import '${specifier}'\n`)
      .join(''),
  })
  assert.equal(runCommand(root, ['build', 'src', '-o', 'out']).status, 0)
  const written = fs.readFileSync(path.join(root, 'out/main.js'), 'utf8').match(/(?<=import .)[^'"]+/g)
  assert.deepEqual(written, Object.values(links))
})
