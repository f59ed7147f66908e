// The server variant, rendered by vue-server-renderer.
import assert from 'node:assert/strict'
import test from 'node:test'
import { compileToFunctions, ssrCompile, ssrCompileToFunctions } from 'olivine/vue2'
import { fromPackages } from './support.mjs'

const Vue = fromPackages('vue')
const renderer = fromPackages('vue-server-renderer').createRenderer()

async function render(template, options, toFunctions = ssrCompileToFunctions) {
  const html = await renderer.renderToString(new Vue({ ...toFunctions(template, { warn: assert.fail }), ...options }))
  return html.replace(' data-server-rendered="true"', '')
}

test('strings render what the nodes of the client variant render', async () => {
  const template = `<div><ul class="list" :class="{ on }"><li v-for="item in items" :title="item">{{ item }} &lt; \`\${1}\\</li></ul>
    <p v-if="!on">no</p><p v-show="!on"><Badge>in <b>slot</b></Badge></p><input v-model="items[0]"><i v-html="items[0]"></i></div>`
  const components = { Badge: ssrCompileToFunctions('<em><slot /></em>') }
  const options = { components, data: () => ({ on: true, items: ['<a>', '"b"'] }) }
  assert.match(ssrCompile(template).render, /_ssrList/)
  const html = await render(template, options)
  assert.equal(
    html,
    '<div><ul class="list on"><li title="&lt;a&gt;">&lt;a&gt; &lt; `${1}\\</li><li title="&quot;b&quot;">&quot;b&quot; &lt; `${1}\\</li></ul> ' +
      '<!----><p style="display:none;"><em>in <b>slot</b></em></p><input value="&lt;a&gt;"><i><a></i></div>',
  )
  assert.equal(html, await render(template, options, compileToFunctions))
})

test('a bound string that is not JSON renders; it crashes the official compiler', async () => {
  assert.equal(
    await render(`<p><b :title="'it\\'s'" :lang="'\\x65n'"></b></p>`),
    `<p><b title="it's" lang="en"></b></p>`,
  )
})

test('a comment in the v-else of a component stays a comment; the official code shows it as text', async () => {
  const withComments = template => ssrCompileToFunctions(template, { comments: true })
  assert.equal(
    await render('<p><Box v-if="false" /><template v-else><!--a--></template></p>', {}, withComments),
    '<p><!--a--></p>',
  )
})

test('an empty <template> renders nothing; the official code does not parse', async () => {
  assert.equal(
    await render('<p><template v-if="true"></template><template v-for="n in 2"></template>a</p>'),
    '<p>a</p>',
  )
  assert.equal(await render('<p><template v-if="true"></template><Box v-else /></p>'), '<p></p>')
})
