// node fuzz/seed.mjs FOLDER...: starts each target's corpus from the small .vue files under the folders.
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'

const MAX_BYTES = 2500
const TEMPLATE = /<template>(.*)<\/template>/gs

/** @type {Record<string, RegExp>} The parts of a file that each target takes. */
const PARTS = {
  template: TEMPLATE,
  vapor: TEMPLATE,
  vue2: TEMPLATE,
  css: /<style[^>]*>(.*?)<\/style>/gs,
  skim: /<script[^>]*>(.*?)<\/script>/gs,
  blocks: /(.+)/gs,
  sfc: /(.+)/gs,
}

const files = process.argv
  .slice(2)
  .flatMap(dir => fs.readdirSync(dir, { recursive: true, encoding: 'utf8' }).map(name => path.join(dir, name)))
const sources = files
  .filter(file => file.endsWith('.vue') && fs.statSync(file).isFile())
  .map(file => fs.readFileSync(file, 'utf8'))

for (const [target, pattern] of Object.entries(PARTS)) {
  const corpus = fileURLToPath(new URL(`corpus/${target}`, import.meta.url))
  fs.mkdirSync(corpus, { recursive: true })
  const parts = sources
    .flatMap(source => [...source.matchAll(pattern)].map(match => match[1]))
    .filter(part => part.length <= MAX_BYTES)
  for (const part of parts) {
    const hash = createHash('sha1').update(part).digest()
    // The first two bytes of an input choose the options.
    fs.writeFileSync(path.join(corpus, hash.toString('hex')), Buffer.concat([hash.subarray(0, 2), Buffer.from(part)]))
  }
  console.log(`${target}: ${parts.length} inputs`)
}
