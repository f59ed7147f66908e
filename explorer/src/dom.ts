export const byId = (id: string): HTMLElement => document.getElementById(id)!

/** Makes an element. Strings become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties)
  element.append(...children)
  return element
}

export function debounced(milliseconds: number, work: () => void): () => void {
  let timer: number | undefined
  return () => {
    clearTimeout(timer)
    timer = window.setTimeout(work, milliseconds)
  }
}

/** A message, with what it has between backticks set as code. */
export const prose = (message: string): (Node | string)[] =>
  message.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make('code', {}, part) : part))

/** A function that does `work` when it is first called, and then gives the same result. */
export function once<T>(work: () => T): () => T {
  let result: { value: T } | undefined
  return () => (result ??= { value: work() }).value
}
