// Hosts with no compiler option, before and after the override that docs/hosts.md shows.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { test } from 'node:test'
import { readTree } from '../support/cli.mjs'
import { scratch, writeFiles } from '../support/scratch.mjs'
import { npm, packBuilt } from '../support/tarball.mjs'
import { APP } from './app.mjs'

const read = name => fs.readFileSync(new URL(`override-packages/${name}`, import.meta.url), 'utf8')

const FILES = {
  ...APP,
  'package.json': read('package.json'),
  'package-lock.json': read('package-lock.json'),
  'bundle.js': `const { VueLoaderPlugin } = require('vue-loader')
    const [mode, target] = process.argv.slice(2)
    const modules = { loader: 'css-loader', options: { modules: { namedExport: false } } }
    const rules = [
      { test: /\\.vue$/, loader: 'vue-loader' },
      { test: /\\.ts$/, loader: 'esbuild-loader', options: { loader: 'ts' } },
      { test: /\\.css$/, use: [modules] },
      { test: /\\.scss$/, use: ['css-loader', 'sass-loader'] },
      { test: /\\.svg$/, type: 'asset/resource' },
    ]
    const output = { library: { type: 'commonjs2' }, clean: true }
    const config = { mode, target, output, entry: './src/main.js', devtool: false, externals: /^vue(\\/|$)/, module: { rules } }
    require('webpack')({ ...config, optimization: { minimize: false }, plugins: [new VueLoaderPlugin()] }, (error, stats) => {
      if (error || stats.hasErrors()) throw error ?? new Error(stats.toString())
    })`,
  'babel.config.json': '{ "presets": [["@babel/preset-env", { "targets": { "node": "current" } }]] }',
  'jest.config.json': JSON.stringify({
    testEnvironment: 'jsdom',
    testEnvironmentOptions: { customExportConditions: ['node', 'node-addons'] },
    transform: { '\\.vue$': '@vue/vue3-jest' },
    moduleNameMapper: { '\\.svg$': '<rootDir>/jest.config.json' },
    cache: false,
  }),
  'app.test.js': `const { mount } = require('@vue/test-utils')
    test('counts', async () => {
      const app = mount(require('./src/App.vue').default)
      await app.get('button').trigger('click')
      expect([app.get('h1').text(), app.get('section').classes(), app.get('i').text()]).toEqual(['静か', ['card'], '2'])
    })`,
}

test('olivine overrides @vue/compiler-sfc', async t => {
  const dir = scratch(t, FILES)
  function node(args, NODE_ENV) {
    const { status, stderr } = spawnSync(process.execPath, args, {
      cwd: dir,
      encoding: 'utf8',
      env: { ...process.env, NODE_ENV },
    })
    assert.equal(status, 0, stderr)
    return stderr
  }
  function bundle([mode, target]) {
    node(['bundle.js', mode, target], mode)
    return readTree(path.join(dir, 'dist'))
  }
  const builds = [
    ['production', 'web'],
    ['development', 'web'],
    ['production', 'node'],
  ]
  npm(dir, 'ci --ignore-scripts --prefer-offline')
  const official = builds.map(bundle)

  const manifest = JSON.parse(FILES['package.json'])
  manifest.devDependencies['@vue/compiler-sfc'] = `file:${packBuilt(t)}`
  manifest.overrides = { '@vue/compiler-sfc': '$@vue/compiler-sfc' }
  writeFiles(dir, { 'package.json': JSON.stringify(manifest) })
  npm(dir, 'install --ignore-scripts --prefer-offline')
  for (const user of ['vue', '@vue/vue3-jest']) {
    assert.equal(
      createRequire(path.join(dir, 'node_modules', user, 'package.json'))('@vue/compiler-sfc/package.json').name,
      'olivine',
    )
  }

  for (const [index, build] of builds.entries()) {
    await t.test(`webpack and vue-loader 17 write the same bundle: ${build}`, () => {
      assert.match(official[index]['main.js'], /TitledCard/)
      assert.deepEqual(bundle(build), official[index])
    })
  }

  await t.test('Jest mounts the app', () => {
    assert.match(node(['node_modules/jest/bin/jest.js'], 'test'), /Tests: +1 passed/)
  })
})
