const LINE_BREAK = /[\n\r\u2028\u2029]/

/** An id goes into strings, selectors and attributes as it is. Some hosts pass paths, so only this is refused. */
export function checkId(id: string): void {
  if (LINE_BREAK.test(id)) throw new TypeError(`The option \`id\` cannot hold a line break: ${JSON.stringify(id)}.`)
}
