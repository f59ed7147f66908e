// The WebAssembly build against the addon, on the inputs of the differential tests. Both take their flavour from
// NODE_ENV as they load. OLIVINE_CASES and OLIVINE_SEED make the seeded runs longer or other.
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import path from 'node:path'
import test from 'node:test'
import { generators as componentGenerators } from '../sfc/generate.mjs'
import { halfTyped, styleSheet } from '../style/generate.mjs'
import { realComponents, realTemplates } from '../support/corpus.mjs'
import { damaged } from '../support/damage.mjs'
import { seeded } from '../support/random.mjs'
import { scratch, writeFiles } from '../support/scratch.mjs'
import { needsWasm } from '../support/wasm.mjs'
import { damagedCase, generatedCase } from '../template/compare.mjs'
import { generators as vue2Generators } from '../vue2/generate.mjs'
import * as vue2Inputs from '../vue2/support.mjs'

const require = createRequire(import.meta.url)
const CASES = Number(process.env.OLIVINE_CASES ?? 500)
const SEEDS = Array.from({ length: CASES }, (_, index) => Number(process.env.OLIVINE_SEED ?? 1) + index)

const faults = list => list.map(({ message, code, loc }) => ({ message, code, loc }))

function templateOutcome(compile, source, { customElements, ...options }) {
  const [errors, warnings] = [[], []]
  const isCustomElement = customElements ? tag => tag.startsWith('x-') : undefined
  const { code, preamble, map } = compile(source, {
    ...options,
    isCustomElement,
    onError: it => errors.push(it),
    onWarn: it => warnings.push(it),
  })
  return { code, preamble, map, errors: faults(errors), warnings: faults(warnings) }
}

export function sameBytesTests(flavour) {
  process.env.NODE_ENV = flavour
  const isProd = flavour === 'production'
  const wasm = require('olivine/wasm')
  const same = (label, run) => assert.deepEqual({ label, ...run(true) }, { label, ...run(false) })
  const sameTest = (name, body) => test(`${name} in ${flavour}`, needsWasm, t => wasm.init().then(() => body(t)))

  function sameTemplate(source, options, label) {
    for (const side of ['dom', 'ssr']) {
      const throughWasm = (text, rest) => wasm.compile(text, { ...rest, ssr: side === 'ssr' })
      same(label, isWasm =>
        templateOutcome(isWasm ? throughWasm : require(`olivine/compiler-${side}`).compile, source, options),
      )
    }
  }

  function sameComponent(source, options, label) {
    let result
    same(label, isWasm => {
      result = (isWasm ? wasm : require('olivine')).compileSfc(source, { isProd, sourceMap: true, ...options })
      return { ...result, errors: faults(result.errors), warnings: faults(result.warnings) }
    })
    return result
  }

  function sameVue2(source, options, label) {
    for (const method of ['compile', 'ssrCompile']) {
      same(label, isWasm => {
        const result = (isWasm ? wasm.vue2 : require('olivine/vue2'))[method](source, options)
        return { ...result, ast: vue2Inputs.treeData(result.ast) }
      })
    }
  }

  sameTest('real, generated and half-typed Vue 3 templates', () => {
    const templates = realTemplates()
    assert.ok(templates.length > 300)
    for (const { name, source, isTS } of templates) {
      sameTemplate(source, { mode: 'module', hoistStatic: true, cacheHandlers: true, sourceMap: true, isTS }, name)
    }
    for (const seed of SEEDS) {
      const [source, options] = generatedCase(seed)
      sameTemplate(source, options, `generated ${seed}`)
      same(`tree ${seed}`, isWasm => (isWasm ? wasm : require('olivine/compiler-dom')).parse(source, { onError() {} }))
      sameTemplate(...damagedCase(seed, templates), `half-typed ${seed}`)
    }
  })

  sameTest('real and half-typed components', () => {
    const components = realComponents()
    const results = components.flatMap(({ name, filename, source }) =>
      [false, true].map(ssr => sameComponent(source, { filename, ssr, stripTypes: ssr }, name)),
    )
    assert.ok(results.filter(({ code }) => code).length > 600)
    for (const seed of SEEDS) {
      const { filename, source } = components[seed % components.length]
      sameComponent(damaged(source, seeded(seed)), { filename }, `half-typed ${seed}`)
    }
  })

  sameTest('generated components, with imported types', t => {
    const dir = scratch(t)
    const results = SEEDS.map(seed => {
      const { source, options } = componentGenerators(seeded(seed)).component()
      const project = path.join(dir, String(seed))
      writeFiles(project, options.files)
      const { customElement, templateOptions } = options
      return sameComponent(
        source,
        { filename: path.join(project, 'app/Example.vue'), customElement, ssr: templateOptions.ssr },
        `seed ${seed}`,
      )
    })
    assert.ok(results.filter(({ code }) => code).length > CASES / 2)
    assert.ok(results.some(({ dependencies }) => dependencies.length > 0))
  })

  sameTest('generated and half-typed styles', () => {
    for (const seed of SEEDS) {
      const random = seeded(seed)
      const css = styleSheet(random)
      sameComponent(
        `<template><p /></template><style scoped>${seed % 4 ? css : halfTyped(css, random)}</style>`,
        {},
        `seed ${seed}`,
      )
    }
  })

  sameTest('real, generated and half-typed Vue 2 input', () => {
    for (const { name, source } of vue2Inputs.realComponents()) {
      same(name, isWasm => (isWasm ? wasm.vue2 : require('olivine/vue2')).parseComponent(source, { pad: 'line' }))
    }
    const templates = vue2Inputs.realTemplates()
    for (const { name, source } of templates) sameVue2(source, { outputSourceRange: true }, name)
    for (const seed of SEEDS) {
      const generate = vue2Generators(seeded(seed))
      const source = seed % 4 ? generate.template() : damaged(templates[seed % templates.length].source, seeded(seed))
      sameVue2(source, generate.options(), `seed ${seed}`)
    }
  })
}
