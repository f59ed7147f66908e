// Each entry point, and what it returns, can stand where the official package's types are asked for.
import * as officialDom from '@vue/compiler-dom'
import * as officialSfc from '@vue/compiler-sfc'
import * as officialSsr from '@vue/compiler-ssr'
import * as main from 'olivine'
import * as dom from 'olivine/compiler-dom'
import * as sfc from 'olivine/compiler-sfc'
import * as ssr from 'olivine/compiler-ssr'
import * as vue2 from 'olivine/vue2'
import * as officialVue2 from 'vue-template-compiler'

export const packages: [typeof officialSfc, typeof officialSfc, typeof officialSsr, typeof officialVue2] = [
  main,
  sfc,
  ssr,
  vue2,
]

// It has a part of the official exports, and symbols of its own for the helpers.
type Shared = {
  [Name in keyof typeof dom & keyof typeof officialDom]: (typeof dom)[Name] extends symbol ? never : Name
}[keyof typeof dom & keyof typeof officialDom]
export const templates: Pick<typeof officialDom, Shared> = dom

export const descriptor: officialSfc.SFCDescriptor = sfc.parse('').descriptor
export const script: officialSfc.SFCScriptBlock = sfc.compileScript(officialSfc.parse('').descriptor, { id: 'a' })
export const root: officialDom.RootNode = dom.parse('')
export const result: officialDom.CodegenResult = dom.compile(officialDom.parse(''))

declare const ours: [dom.NodeTransform, dom.DirectiveTransform]
declare const theirs: [officialDom.NodeTransform, officialDom.DirectiveTransform]
officialDom.compile('', { nodeTransforms: [ours[0]], directiveTransforms: { a: ours[1] } })
dom.compile('', { nodeTransforms: [theirs[0]], directiveTransforms: { a: theirs[1] } })

// The types still check what they are given.
// @ts-expect-error
sfc.compileScript(descriptor, { id: 1 })
// @ts-expect-error
dom.compile('', { nodeTransforms: [node => void node.tag] })
// @ts-expect-error
export const length: string = vue2.parseComponent('').styles.length
