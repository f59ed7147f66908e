// The options, the result and the errors of `compile`.
import assert from 'node:assert/strict'
import test from 'node:test'
import official from '@vue/compiler-dom'
import olivine from 'olivine/compiler-dom'

test('an error is a SyntaxError whose place counts UTF-16 units', () => {
  const source = '<p>😀\r\né😀 <b v-if></b></p>'
  const [ours, theirs] = [olivine, official].map(({ compile }) => {
    const errors = []
    compile(source, { onError: error => errors.push(error) })
    return errors.map(error => [error instanceof SyntaxError, error.code, error.loc])
  })
  assert.deepEqual(ours, theirs)
  assert.equal(ours[0][2].start.column, 8)
  assert.throws(() => olivine.compile(source), { code: 28 })
})

test('invisible characters that JavaScript refuses are errors outside strings', () => {
  for (const character of ['\u0085', '\u200b']) {
    assert.throws(() => olivine.compile(`{{ a +${character} b }}`, { prefixIdentifiers: true }), { code: 46 })
    assert.ok(olivine.compile(`{{ a + '${character}' }}`, { prefixIdentifiers: true }).code.includes(character))
  }
})

test('the result lists what the code looks up', () => {
  const { ast } = olivine.compile('<Card v-tip />')
  assert.deepEqual([ast.components, ast.directives, ast.children[0].tag], [['Card'], ['tip'], 'Card'])
})

test('an option that cannot be honoured is refused by name', () => {
  const refused = {
    getNamespace: () => 0,
    decodeEntities: String,
    transformHoist: () => {},
    ssr: true,
    mode: 'script',
    whitespace: 'trim',
  }
  for (const [name, value] of Object.entries(refused))
    assert.throws(() => olivine.compile('<p />', { [name]: value }), new RegExp(name))
  assert.throws(() => olivine.compile('<p />', { expressionPlugins: ['pipelineOperator'] }), /pipelineOperator/)
  assert.throws(() => olivine.compile('<p />', { delimiters: ['', ''] }), /delimiters/)
  assert.throws(() => olivine.compile(null), TypeError)
})

test('code frames are the same', () => {
  const source = 'one\n  two two\n\nfour\r\nfive\nsix\nseven\n😀 eight\n'
  for (let start = 0; start < source.length; start++) {
    for (let end = start; end < source.length; end++) {
      assert.equal(olivine.generateCodeFrame(source, start, end), official.generateCodeFrame(source, start, end))
    }
  }
})
