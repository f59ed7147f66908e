// Generated types, held against TypeScript's checker. OLIVINE_CASES and OLIVINE_SEED choose other cases.
// With OLIVINE_RECORD=1, the types that are left to TypeScript are recorded anew.
import '../support/bug-for-bug.mjs'
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import ts from 'typescript'
import { scratch } from '../support/scratch.mjs'
import { IMPORTS, LIBRARY, generateType } from './generate.mjs'
import { nativeProps } from './support.mjs'

const COUNT = Number(process.env.OLIVINE_CASES ?? 1000)
const FIRST = Number(process.env.OLIVINE_SEED ?? 0)
const RECORD = new URL('left-to-typescript.json', import.meta.url)
const PER_PROGRAM = 2000
const { TypeFlags } = ts

const cases = type => (type.isUnion() ? type.types : [type])
const parts = type => (type.isIntersection() ? type.types : [type])

/** What a check at run time has to let through. */
function constructorOf(checker, type) {
  const primitives = {
    String: 'StringLike',
    Number: 'NumberLike',
    Boolean: 'BooleanLike',
    Symbol: 'ESSymbolLike',
    null: 'Null',
  }
  const primitive = Object.keys(primitives).find(name =>
    parts(type).some(({ flags }) => flags & TypeFlags[primitives[name]]),
  )
  if (primitive) return primitive
  if (type.flags & (TypeFlags.Undefined | TypeFlags.Void | TypeFlags.Never)) return undefined
  if (type.flags & (TypeFlags.Any | TypeFlags.Unknown)) return 'Unknown'
  if (parts(type).some(part => checker.isArrayType(part) || checker.isTupleType(part))) return 'Array'
  if (type.getCallSignatures().length > 0) return 'Function'
  // `{}`, which is what a mapped type makes of a function, takes functions and primitives too.
  const isEmpty = type.flags & TypeFlags.Object && checker.getPropertiesOfType(type).length === 0
  return isEmpty && checker.getIndexInfosOfType(type).length === 0 ? 'Unknown' : 'Object'
}

/** The props of a type by TypeScript, or `undefined` if it is no list of props. */
function checkedProps(checker, type) {
  const members = cases(type).filter(member => checker.typeToString(member) !== 'never')
  const isObject = member => parts(member).every(({ flags }) => flags & TypeFlags.Object)
  if (members.length === 0 || !members.every(isObject)) return undefined
  const lists = members.map(member => checker.getPropertiesOfType(member))
  if (members.some((member, at) => lists[at].length === 0 && checker.getIndexInfosOfType(member).length > 0))
    return undefined
  const props = {}
  for (const symbol of lists.flat().filter(({ name }) => !name.startsWith('__@'))) {
    const prop = (props[symbol.name] ??= { demands: 0, types: new Set() })
    if (!(symbol.flags & ts.SymbolFlags.Optional)) prop.demands++
    prop.required = prop.demands === members.length
    for (const member of cases(checker.getTypeOfSymbol(symbol))) prop.types.add(constructorOf(checker, member))
    prop.types.delete(undefined)
  }
  return props
}

function difference(expected, actual) {
  const keys = props => Object.keys(props).toSorted().join()
  if (keys(expected) !== keys(actual)) return `has [${keys(actual)}], not [${keys(expected)}]`
  for (const [name, { required, types }] of Object.entries(expected)) {
    const got = actual[name]
    if (got.required !== required) return `${name}: required should be ${required}`
    const isPrimitive = type => ['String', 'Number', 'Boolean', 'Symbol'].includes(type)
    const takes = type => got.types.includes(type) || (type === 'Object' && got.types.includes('Date'))
    const isRight =
      types.has('Boolean') === takes('Boolean') &&
      (!got.isChecked || [...types].every(takes)) &&
      (types.has('Unknown') || got.types.filter(isPrimitive).every(type => types.has(type)))
    if (!isRight) return `${name}: takes [${got.types}], not [${[...types]}]`
  }
  return undefined
}

test('no generated type gets a wrong answer, and only the recorded ones get none', t => {
  const root = scratch(t, { 'library.ts': LIBRARY }, { packages: true })
  const options = {
    strict: true,
    types: [],
    lib: ['lib.es2022.d.ts', 'lib.dom.d.ts'],
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.Preserve,
  }
  const [wrong, refused] = [[], {}]
  let [judged, seed] = [0, FIRST]
  while (judged < COUNT) {
    const types = Array.from({ length: Math.min(PER_PROGRAM, COUNT - judged) }, () => generateType(seed++))
    const file = path.join(root, 'asked.ts')
    ts.sys.writeFile(file, `${types.map((type, at) => `type T${at} = ${type}`).join('\n')}\n${IMPORTS}`)
    const program = ts.createProgram([file], options)
    const [checker, source] = [program.getTypeChecker(), program.getSourceFile(file)]
    assert.deepEqual(program.getSyntacticDiagnostics(source), [])
    // A type that TypeScript itself rejects has no right answer, and another takes its place.
    const invalid = new Set(
      program.getSemanticDiagnostics(source).map(it => source.getLineAndCharacterOfPosition(it.start).line),
    )
    for (const [at, type] of types.entries()) {
      const expected = invalid.has(at)
        ? undefined
        : checkedProps(checker, checker.getTypeAtLocation(source.statements[at].name))
      if (!expected) continue
      judged++
      // The official compiler refuses a conditional type, so that the answer is the evaluator's.
      const { props, error } = nativeProps(path.join(root, 'A.vue'), IMPORTS, `0 extends 0 ? (${type}) : never`)
      const fault = props && difference(expected, props)
      if (error) refused[seed - types.length + at] = error.reason.match(/([^.]+)\. \(In /)?.[1].trim() ?? error.reason
      if (fault) wrong.push(`${type}\n  ${fault}`)
    }
  }
  const shortest = list =>
    list
      .toSorted((a, b) => a.length - b.length)
      .slice(0, 15)
      .join('\n')
  t.diagnostic(`${judged} types: ${wrong.length} wrong, ${Object.keys(refused).length} refused`)
  assert.equal(wrong.length, 0, shortest(wrong))
  if (process.env.OLIVINE_RECORD) fs.writeFileSync(RECORD, `${JSON.stringify({ seeds: seed, refused }, null, 2)}\n`)
  const recorded = JSON.parse(fs.readFileSync(RECORD, 'utf8'))
  const inRange = steps => Object.entries(steps).filter(([at]) => at >= FIRST && at < Math.min(seed, recorded.seeds))
  assert.deepEqual(inRange(refused), inRange(recorded.refused))
})
