// Turns the texts of a program into values.

/** What a program runs on. The last two are there only if it needs them. */
export type Modules = Record<'vue' | 'renderer' | 'olivine', any>

export const urlOf = (code: string): string => URL.createObjectURL(new Blob([code], { type: 'text/javascript' }))

export const load = (code: string): Promise<any> => import(urlOf(code))

const isFunction = (value: unknown): boolean => typeof value === 'function'
const isDefinition = (value: unknown): boolean => isFunction(value) || (value as object)?.constructor === Object

/** The keys of a template's data that are options of its component, each with the test that its members pass. */
const OPTIONS = new Map([
  ['filters', isFunction],
  ['methods', isFunction],
  ['computed', isDefinition],
  ['components', isDefinition],
  ['directives', isDefinition],
])

/** The options of the component for a bare template. The functions in its data are methods, and filters too. */
export async function optionsFor(dataModule: string): Promise<Record<string, any>> {
  const data = (await load(dataModule)).default()
  if (data?.constructor !== Object) throw new Error('The data must be an object, such as `{ count: 0 }`.')
  const [options, functions]: Record<string, any>[] = [{}, {}]
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(data))) {
    const members = value?.constructor === Object ? Object.values(value) : []
    if (isFunction(value)) functions[name] = value
    else if (members.length > 0 && OPTIONS.has(name) && members.every(OPTIONS.get(name)!)) options[name] = value
    else continue
    delete data[name]
  }
  return {
    ...options,
    data: () => data,
    methods: { ...functions, ...options.methods },
    filters: { ...functions, ...options.filters },
  }
}
