// A module with its types stripped must do what TypeScript's own output does.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { compileSfc } from 'olivine'
import ts from 'typescript'
import { cases } from './cases.mjs'

const resultOf = async code => (await import(`data:text/javascript,${encodeURIComponent(code)}`)).default

for (const [name, body] of Object.entries(cases)) {
  test(name, async () => {
    const source = `${body}\nexport default result\n`
    const { code, errors } = compileSfc(`<script lang="ts">${source}</script>`, { stripTypes: true, isProd: true })
    assert.deepEqual(errors, [])
    const { outputText } = ts.transpileModule(source, { compilerOptions: { target: 'es2022', module: 'es2022' } })
    assert.deepEqual(await resultOf(code), await resultOf(outputText))
  })
}
