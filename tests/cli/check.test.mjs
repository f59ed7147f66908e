import assert from 'node:assert/strict'
import path from 'node:path'
import { test } from 'node:test'
import { olivine, readTree } from '../support/cli.mjs'
import { scratch } from '../support/scratch.mjs'

function check(t, files) {
  const { status, stdout } = olivine(scratch(t, files), ['check', '.', '--format', 'json'])
  const report = JSON.parse(stdout)
  const lines = report.problems.map(
    ({ file, start, severity, message }) => `${file}:${start?.line}:${start?.column} ${severity} ${message}`,
  )
  return { status, report, text: lines.join('\n') }
}

test('reports and writes nothing', t => {
  const files = { 'A.vue': '<template>a</template>' }
  const dir = scratch(t, files)
  const { status, stderr } = olivine(dir, ['check', '.'])
  assert.deepEqual([status, readTree(dir)], [0, files])
  assert.match(stderr, /^Checked 1 component and 0 other files in \d+ ms\.\n$/)
})

test('JSON has each fault with its code and its place, in UTF-16 columns', t => {
  const { status, report } = check(t, {
    'a/A.vue': '<template>\r\n😀<p v-else />\r\n</template>',
    'B.vue': '<template>b</template>',
  })
  const { message } = report.problems[0]
  assert.match(message, /v-else/)
  const place = { start: { line: 2, column: 3 }, end: { line: 2, column: 15 } }
  const problem = { file: path.join('a', 'A.vue'), severity: 'error', code: 30, message, ...place }
  assert.deepEqual([status, report], [1, { files: 2, errors: 1, warnings: 0, problems: [problem] }])
})

test('warnings do not fail', t => {
  const { status, text } = check(t, {
    'A.vue': '<script>\nimport "./gone"\n</script>\n<i18n>{}</i18n>',
    'b.scss': '\n@warn "old";',
  })
  assert.equal(status, 0)
  assert.match(
    text,
    /^A.vue:4:1 warning <i18n> is left out.*\nA.vue:2:9 warning Cannot find ".\/gone".\nb.scss:2:\d+ warning .*old/,
  )
})

for (const [what, files] of Object.entries({
  Less: { 'A.vue': '<template>a</template>\n<style lang="less">a {}</style>' },
  'CSS modules': { 'A.vue': '<template>a</template>\n<style module>a {}</style>' },
  Pug: { 'A.vue': '\n<template lang="pug">p</template>' },
  JSX: { 'A.vue': '\n<script lang="tsx">export default () => <p /></script>' },
  'a template in another file': { 'A.vue': '\n<template src="./a.html" />', 'a.html': '<p />' },
  'an import with a query': { 'A.vue': '<script>\nimport a from "./a.txt?raw"</script>', 'a.txt': '' },
})) {
  test(`${what}: the error says what to use`, t => {
    assert.match(check(t, files).text, /^A.vue:2:\d+ error .*bundler.*olivine\/compiler-sfc\.$/)
  })
}

test('a fault is placed in the file that has it', t => {
  const { text } = check(t, {
    'A.vue': '<template>a</template><style lang="scss">@use "part";</style><style src="./c.css" />',
    '_part.scss': '/* é */\n/* é */ a { top: $none }',
    'b.ts': '\nlet a: = 1',
    'c.css': '\n\na { top: 0',
  })
  assert.match(text, /^_part.scss:2:18 error Undefined variable.*\nb.ts:2:8 error .*\nc.css:3:1 error .*$/)
})

test('two files with one output are both refused', t => {
  assert.match(
    check(t, { 'a.js': '', 'a.ts': '' }).text,
    /^a.js.* error It and a.ts .* as a.js\.\na.ts.* error It and a.js /,
  )
})

test('Sass that never ends costs only its own file', t => {
  const { text } = check(t, {
    'a.scss': '@mixin a { @include a } b { @include a }',
    'b.scss': '@for $a from 1 to 99999 { @for $b from 1 to 99999 {} }',
    'c.scss': 'a { top: 0 }',
  })
  assert.match(text, /^a.scss:1:1 error Sass gave up.*\nb.scss:1:1 error Sass gave up.*$/)
})
