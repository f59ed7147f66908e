// The command's Sass, held against Dart Sass.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import * as sass from 'sass'
import { olivine, readTree } from '../support/cli.mjs'
import { projectRoot, scratch } from '../support/scratch.mjs'

function build(dir) {
  const { status, stderr } = olivine(dir, ['build', 'src', '-o', 'out'])
  assert.equal(status, 0, stderr)
  return readTree(path.join(dir, 'out'))
}

const STYLES = [
  '.a { @media (min-width: 1px) { color: blue } color: green }',
  '@mixin wide { & { top: 1px } } .a { @include wide; top: 2px; .b { top: 3px } left: 0 }',
  '.a { @supports (top: 0) { top: 0 } /* note */ top: 1px; @container (width > 1px) { top: 2px } top: 3px }',
  '@use "sass:color"; a { top: color.channel(#123, "green", $space: rgb) color.channel(red, "lightness", $space: hsl) }',
  '@use "sass:math"; a { top: math.div(1in, 3px) math.round(-2.5) (-7 % 3) round(up, 7px, 5px) calc(1px * (2 + 3) - 1em) }',
  'a { color: rgb(1 2 3 / 50%); fill: rgb(from red r g b); stroke: color-mix(in srgb, red, blue) }',
  '%a { top: 0 } .b:not(.c) { @extend %a } @media print { .d { @extend .e !optional } } :is(.b, .f) > i { left: 0 }',
  '@use "sass:string"; a::after { content: string.slice("añb😀c", 2, 4) "\\f101 \\a"; --raw: { a: 1 + 1 } }',
  '@layer base { a { @layer inner { top: 0 } top: 1px } } @keyframes k { from { top: 0 } 50.5% { top: 1px } }',
]

test('gives the CSS of Dart Sass', t => {
  const tree = build(scratch(t, Object.fromEntries(STYLES.map((style, n) => [`src/${n}.scss`, style]))))
  STYLES.forEach((style, n) => assert.equal(tree[`${n}.css`], `${sass.compileString(style).css}\n`, style))
})

test('finds a file of a package, unless the project has that file', t => {
  const dir = scratch(t, {
    'store/node_modules/ui/src/dark.scss': '@use "./ink.scss"; @use "inner/size"; a { color: ink.$a; top: size.$a }',
    'store/node_modules/ui/src/_ink.scss': '$a: red;',
    'store/node_modules/ui/own.scss': 'b { color: red }',
    'store/node_modules/inner/_size.sass': '$a: 1px',
    'node_modules/.keep': '',
    'src/deep/A.vue': '<template>a</template><style lang="scss">@use "ui/src/dark.scss"; @use "ui/own.scss";</style>',
    'src/deep/ui/_own.scss': 'b { color: blue }',
  })
  fs.symlinkSync(path.join(dir, 'store/node_modules/ui'), path.join(dir, 'node_modules/ui'), 'junction')
  assert.equal(build(dir)['deep/A.vue.css'].replace(/\s/g, ''), 'a{color:red;top:1px;}b{color:blue;}')
})

test('an error is in the file that has it, whatever the files are called', t => {
  const dir = scratch(t, {
    'src/a  b 1/A.vue': '<template>a</template><style lang="scss">@use "../é/part"; a { @include part.b }</style>',
    'src/é/_part.scss': '@use "../part" as other;\n@mixin b { top: $none }',
    'src/_part.scss': '',
    'src/B.vue': '<template>a</template>\n<style lang="scss">a { top: 1px + }</style>',
  })
  const { problems } = JSON.parse(olivine(dir, ['check', 'src', '--format', 'json']).stdout)
  const places = problems.map(({ file, start }) => `${path.basename(path.dirname(file))}:${start.line}:${start.column}`)
  assert.deepEqual(places, ['src:2:35', 'é:2:17'])
})

test('the npm command gives a style that sasso refuses to the Sass of the project', t => {
  const files = {
    'src/_one.scss': '@mixin a { top: 0 }',
    'src/_all.scss': '@forward "one";',
    'src/a.scss': '@use "one" as *; @use "all" as *; a { @include a }',
    'src/B.vue':
      '<template>b</template><style lang="scss">@use "one" as *; @use "all" as *; a { @include a; @include b }</style>',
  }
  const npx = dir =>
    spawnSync(process.execPath, [path.join(projectRoot, 'dist/command/main.js'), 'build', 'src', '-o', 'out'], {
      cwd: dir,
      encoding: 'utf8',
    })
  const dir = scratch(t, files, { packages: true })
  assert.match(npx(dir).stderr, /^error: Undefined mixin.\n --> src.B\.vue:1:92\n[^]* 1 error/)
  assert.equal(readTree(path.join(dir, 'out'))['a.css'], 'a {\n  top: 0;\n}\n')
})
