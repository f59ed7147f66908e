/** Takes a native reply apart into its first `count` lines, which are JSON, and the code that follows them. */
export function splitReply(reply: string, count: number): string[] {
  const parts: string[] = []
  let start = 0
  while (parts.length < count) {
    const end = reply.indexOf('\n', start)
    parts.push(reply.slice(start, end))
    start = end + 1
  }
  parts.push(reply.slice(start))
  return parts
}
