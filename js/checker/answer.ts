// From a type of TypeScript's checker to the props or events that it declares.

/** As `olivine_sfc`'s `types/checked.rs` reads it. */
export interface Answer {
  props: { name: string; isRequired: boolean; types: string[] }[]
  /** The events that its call signatures name, if it has any. */
  called?: string[]
  dependencies: string[]
}

const UNKNOWN = 'Unknown'

/** What Vue adds to the `$props` of every component, and never passes as a prop. */
const FOR_EVERY_COMPONENT = /^(class|style|key|ref|ref_for|ref_key|onVnode[A-Z]\w+)$/
/** The utility types whose first argument gives them their keys. */
const KEY_UTILITIES = new Set(['Partial', 'Required', 'Readonly', 'Pick', 'Omit'])

// TypeScript 7 has handles and methods where 5 and 6 have nodes and fields.
const declarationsOf = (symbol: any): any[] => (symbol?.declarations ?? []).map((it: any) => it.resolve?.() ?? it)
const aliasOf = (type: any) => (type.getAliasSymbol ? type.getAliasSymbol() : type.aliasSymbol)
const isFromVue = (symbol: any): boolean =>
  symbol.declarations?.length > 0 &&
  symbol.declarations.every((it: any) => (it.path ?? it.getSourceFile().fileName).includes('/@vue/runtime-core/'))

/** Throws if the keys, or whether a prop takes a boolean, cannot be told. */
export function readType(
  { TypeFlags, SymbolFlags, SignatureKind }: any,
  checker: any,
  asked: any,
): Omit<Answer, 'dependencies'> {
  const parts = (type: any, flag: number): any[] => (type.flags & flag ? (type.getTypes?.() ?? type.types) : [type])
  const cases = (type: any): any[] => parts(type, TypeFlags.Union)
  const isGeneric = (type: any) =>
    parts(type, TypeFlags.Intersection).some(({ flags }) => flags & TypeFlags.Instantiable & ~TypeFlags.StringLike)
  const isErrorType = (type: any) => type.flags & TypeFlags.Any && type.intrinsicName !== 'any'
  const callsOf = (type: any): any[] => checker.getSignaturesOfType(type, SignatureKind.Call)
  const primitives = Object.entries({
    Boolean: TypeFlags.BooleanLike,
    String: TypeFlags.StringLike,
    Number: TypeFlags.NumberLike,
    BigInt: TypeFlags.BigIntLike,
    Symbol: TypeFlags.ESSymbolLike,
    null: TypeFlags.Null,
  })

  function constructors(type: any, isRequired: boolean): string[] {
    if (isGeneric(type)) {
      const bound = checker.getBaseConstraintOfType(type)
      return bound && !isGeneric(bound) ? cases(bound).flatMap(it => constructors(it, isRequired)) : [UNKNOWN]
    }
    if (type.flags & TypeFlags.VoidLike) return isRequired ? [UNKNOWN] : []
    const primitive = primitives.find(([, flag]) =>
      parts(type, TypeFlags.Intersection).some(({ flags }) => flags & flag),
    )
    if (primitive) return [primitive[0]]
    if (checker.isArrayType(type) || checker.isTupleType(type)) return ['Array']
    const signatures = [...callsOf(type), ...checker.getSignaturesOfType(type, SignatureKind.Construct)]
    if (signatures.length > 0 || type.getSymbol()?.name === 'Function') return ['Function']
    // `{}` and `{ length: number }` take primitives as well.
    const isObject = type.flags & (TypeFlags.Object | TypeFlags.Intersection | TypeFlags.NonPrimitive)
    return [isObject && !checker.isTypeAssignableTo(checker.getStringType(), type) ? 'Object' : UNKNOWN]
  }

  /** Which of a string and a boolean is written first in a type. TypeScript's own unions keep no order. */
  function firstWritten(node: any): string | undefined {
    const type = checker.getTypeAtLocation(node)
    const found = cases(type).flatMap(it => constructors(it, false))
    const both = ['Boolean', 'String'].filter(name => found.includes(name))
    if (both.length < 2) return both[0]
    const inner: any[] = node.types ?? [node.type ?? declarationsOf(aliasOf(type))[0]?.type]
    return inner.map(it => it && it !== node && firstWritten(it)).find(Boolean) ?? 'Boolean'
  }

  const seen = new Set<unknown>()
  /** TypeScript reports a base that it cannot find, and goes on without it. */
  function checkBases(declaration: any): void {
    if (!declaration?.heritageClauses || seen.has(declaration)) return
    seen.add(declaration)
    for (const base of declaration.heritageClauses[0]?.types ?? []) {
      const type = checker.getTypeAtLocation(base)
      if (isErrorType(type)) throw new Error(`It cannot find a base type of \`${declaration.name?.text}\`.`)
      checkParts(type)
    }
  }
  function checkParts(type: any): void {
    for (const part of parts(type, TypeFlags.UnionOrIntersection)) {
      if (part !== type) checkParts(part)
      else if (KEY_UTILITIES.has(aliasOf(type)?.name))
        checkParts((type.getAliasTypeArguments?.() ?? type.aliasTypeArguments)[0])
      else declarationsOf(type.getSymbol()).forEach(checkBases)
    }
  }

  checkParts(asked)
  const members = cases(asked)
  const symbols = new Map<string, any[]>()
  for (const member of members) {
    if (isErrorType(member) || member.flags & TypeFlags.Any) throw new Error('It cannot work the type out either.')
    if (isGeneric(member)) throw new Error('The keys depend on a type parameter of the component.')
    const properties = member.flags & (TypeFlags.Object | TypeFlags.Intersection) && checker.getPropertiesOfType(member)
    if (!properties || (properties.length === 0 && checker.getIndexInfosOfType(member).length > 0))
      throw new Error('It is not the type of an object with named properties.')
    for (const symbol of properties)
      if (!/^__[@#]/.test(symbol.escapedName) && !(FOR_EVERY_COMPONENT.test(symbol.name) && isFromVue(symbol)))
        symbols.set(symbol.name, [...(symbols.get(symbol.name) ?? []), symbol])
  }

  const props = [...symbols].map(([name, list]) => {
    const isRequired = list.length === members.length && list.every(({ flags }) => !(flags & SymbolFlags.Optional))
    const types = list.flatMap(symbol => cases(checker.getTypeOfSymbol(symbol)))
    if (types.some(isErrorType)) throw new Error(`It cannot work out the type of \`${name}\`.`)
    const found = new Set(types.flatMap(type => constructors(type, isRequired)))
    const declarations = list.flatMap(declarationsOf)
    for (const { parent } of declarations) checkBases(parent)
    // Unless a string is written first, an attribute with no value is `true`.
    const written = found.has('Boolean') && found.has('String') && declarations[0]?.type
    const first = (written && firstWritten(written)) || 'Boolean'
    return { name, isRequired, types: [...(found.delete(first) ? [first] : []), ...found] }
  })
  const calls = members.flatMap(callsOf)
  const names = calls.flatMap(call =>
    call.parameters.length > 0 ? cases(call.getTypeParameterAtPosition?.(0) ?? checker.getParameterType(call, 0)) : [],
  )
  if (names.some(({ flags }) => !(flags & TypeFlags.StringOrNumberLiteral)))
    throw new Error('The first parameter of a signature is not a list of names.')
  return { props, called: calls.length > 0 ? [...new Set(names.map(({ value }) => String(value)))] : undefined }
}
