import '../support/bug-for-bug.mjs'
import assert from 'node:assert/strict'
import officialDom from '@vue/compiler-dom'
import officialSsr from '@vue/compiler-ssr'
import dom from 'olivine/compiler-dom'
import ssr from 'olivine/compiler-ssr'

export const BUNDLER = { mode: 'module', prefixIdentifiers: true, hoistStatic: true, cacheHandlers: true }

/** Checks that the options from `optionsFor(package)` change the code, and in the same way in both compilers. */
export function assertSameEffect(source, optionsFor, sides = ['dom', 'ssr']) {
  for (const side of sides) {
    const [ours, theirs] = side === 'dom' ? [dom, officialDom] : [ssr, officialSsr]
    const { code } = ours.compile(source, { ...BUNDLER, ...optionsFor(dom) })
    assert.equal(code, theirs.compile(source, { ...BUNDLER, ...optionsFor(officialDom) }).code)
    assert.notEqual(code, ours.compile(source, BUNDLER).code)
  }
}
