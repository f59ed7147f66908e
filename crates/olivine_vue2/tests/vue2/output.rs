//! The exact code for each feature.

use olivine_vue2::{Allocator, NoHooks, Options, compile};

/// `expected` is what `render` returns, and then what each static function does.
#[track_caller]
fn assert_compiles(source: &str, ssr: bool, expected: &[&str]) {
    let (arena, mut options) = (Allocator::new(), Options::default());
    options.ssr = ssr;
    let (_, code) = compile(&arena, source, &options, &mut NoHooks);
    let expected: Vec<_> = expected.iter().map(|code| format!("with(this){{return {code}}}")).collect();
    assert_eq!([vec![code.render], code.static_render_fns].concat(), expected);
}

#[track_caller]
fn client(source: &str, expected: &[&str]) {
    assert_compiles(source, false, expected);
}

#[track_caller]
fn server(source: &str, expected: &[&str]) {
    assert_compiles(source, true, expected);
}

#[test]
fn elements_and_text() {
    client(
        r#"<p id="a" class=" b  c " style="top: 0; a: url(x;y)">d &amp; {{ e }}</p>"#,
        &[
            r#"_c('p',{staticClass:"b c",staticStyle:{"top":"0","a":"url(x;y)"},attrs:{"id":"a"}},[_v("d & "+_s(e))])"#,
        ],
    );
    client(
        "<p>{{ a | b | c(1) }} {{ d || e }}</p>",
        &[r#"_c('p',[_v(_s(_f("c")(_f("b")(a),1))+" "+_s(d || e))])"#],
    );
    client(
        r#"<ul :a="b"><li>c<li>d</li></ul>"#,
        &[r#"_c('ul',{attrs:{"a":b}},[_c('li',[_v("c")]),_c('li',[_v("d")])])"#],
    );
    client("<pre :a=\"b\">\n c  </pre>", &[r#"_c('pre',{attrs:{"a":b}},[_v(" c  ")])"#]);
    client("<textarea>{{ a }}<b></textarea>", &[r#"_c('textarea',[_v(_s(a)+"<b>")])"#]);
}

#[test]
fn bindings() {
    client(
        r#"<a :b="c" :[d]="e" :f-g.camel="h" :i.prop="j" :class="k" :style="l"/>"#,
        &[r#"_c('a',_b({class:k,style:(l),attrs:{"b":c,"fG":h},domProps:{"i":j}},"a",_d({},[d,e])))"#],
    );
    client(
        r#"<input :value="a" v-bind="b" v-on="c">"#,
        &[r#"_c('input',_g(_b({domProps:{"value":a}},'input',b,false),c))"#],
    );
    client(
        r#"<Box :a-b.sync="c.d" key="e" ref="f"/>"#,
        &[
            r#"_c('Box',{key:"e",ref:"f",attrs:{"a-b":c.d},on:{"update:aB":function($event){return $set(c, "d", $event)},"update:a-b":function($event){return $set(c, "d", $event)}}})"#,
        ],
    );
    client(r#"<component :is="a"/>"#, &[r#"_c(a,{tag:"component"})"#]);
}

#[test]
fn listeners() {
    client(
        r#"<a @b="c" @d="e(1)" @f="g++" @[h]="i => j"/>"#,
        &[
            r#"_c('a',{on:_d({"b":c,"d":function($event){return e(1)},"f":function($event){g++}},[h,i => j])})"#,
        ],
    );
    client(
        r#"<a @click.right.once.prevent="b"/>"#,
        &[
            r#"_c('a',{on:{"~contextmenu":function($event){$event.preventDefault();return b.apply(null, arguments)}}})"#,
        ],
    );
    client(
        r#"<a @keyup.enter.13.ctrl.exact="b()"/>"#,
        &[
            r#"_c('a',{on:{"keyup":function($event){if(!$event.type.indexOf('key')&&$event.keyCode!==13&&_k($event.keyCode,"enter",13,$event.key,"Enter"))return null;if(!$event.ctrlKey)return null;if($event.shiftKey||$event.altKey||$event.metaKey)return null;return b()}}})"#,
        ],
    );
    client(
        r#"<Box @a.native="b" @c="d" @c.capture="e" @c="f"/>"#,
        &[
            r#"_c('Box',{on:{"c":[d,f],"!c":function($event){return e.apply(null, arguments)}},nativeOn:{"a":function($event){return b.apply(null, arguments)}}})"#,
        ],
    );
}

#[test]
fn conditions_and_loops() {
    client(
        r#"<p><a v-if="b"/> <c v-else-if="d"/> <i v-else/></p>"#,
        &["_c('p',[(b)?_c('a'):(d)?_c('c'):_c('i')],1)"],
    );
    client(
        r#"<p><a v-for="(b, c, d) in e" :key="c" ref="f"/></p>"#,
        &[r#"_c('p',_l((e),function(b,c,d){return _c('a',{key:c,ref:"f",refInFor:true})}),0)"#],
    );
    client(
        r#"<p><template v-for="{ a } of b">{{ a }}</template></p>"#,
        &["_c('p',[_l((b),function({ a }){return [_v(_s(a))]})],2)"],
    );
}

#[test]
fn models() {
    client(
        r#"<input v-model.trim="a.b">"#,
        &[
            r#"_c('input',{directives:[{name:"model",rawName:"v-model.trim",value:(a.b),expression:"a.b",modifiers:{"trim":true}}],domProps:{"value":(a.b)},on:{"input":function($event){if($event.target.composing)return;$set(a, "b", $event.target.value.trim())},"blur":function($event){return $forceUpdate()}}})"#,
        ],
    );
    client(
        r#"<input type="radio" value="1" v-model.number="a[b]">"#,
        &[
            r#"_c('input',{directives:[{name:"model",rawName:"v-model.number",value:(a[b]),expression:"a[b]",modifiers:{"number":true}}],attrs:{"type":"radio","value":"1"},domProps:{"checked":_q(a[b],_n("1"))},on:{"change":function($event){$set(a, b, _n("1"))}}})"#,
        ],
    );
    client(
        r#"<Box v-model="a"/>"#,
        &[r#"_c('Box',{model:{value:(a),callback:function ($$v) {a=$$v},expression:"a"}})"#],
    );
}

#[test]
fn other_directives() {
    client(
        r#"<p v-a:[b].c="d" v-show="e" v-cloak/>"#,
        &[
            r#"_c('p',{directives:[{name:"a",rawName:"v-a:[b].c",value:(d),expression:"d",arg:b,modifiers:{"c":true}},{name:"show",rawName:"v-show",value:(e),expression:"e"}]})"#,
        ],
    );
    client(
        r#"<p><a v-html="b"/><i v-text="c"/></p>"#,
        &[r#"_c('p',[_c('a',{domProps:{"innerHTML":_s(b)}}),_c('i',{domProps:{"textContent":_s(c)}})])"#],
    );
}

#[test]
fn slots() {
    client(
        r#"<p><slot name="a" :b-c="d">e</slot></p>"#,
        &[r#"_c('p',[_t("a",function(){return [_v("e")]},{"bC":d})],2)"#],
    );
    client(
        r#"<Box><template #a="{ b }">{{ b }}</template><i slot="c"/></Box>"#,
        &[
            r#"_c('Box',{scopedSlots:_u([{key:"a",fn:function({ b }){return [_v(_s(b))]}}])},[_c('i',{attrs:{"slot":"c"},slot:"c"})])"#,
        ],
    );
    client(
        r#"<Box v-if="a" v-slot>é😀</Box>"#,
        &[
            r#"(a)?_c('Box',{scopedSlots:_u([{key:"default",fn:function(){return [_v("é😀")]},proxy:true}],null,false,2054079810)}):_e()"#,
        ],
    );
    client(
        r#"<Box><template slot-scope="a" v-if="a">b</template></Box>"#,
        &[
            r#"_c('Box',{scopedSlots:_u([{key:"default",fn:function(a){return (a)?[_v("b")]:undefined}}],null,true)})"#,
        ],
    );
    client(
        "<Box inline-template><p>{{ a }}</p></Box>",
        &[
            "_c('Box',{inlineTemplate:{render:function(){with(this){return _c('p',[_v(_s(a))])}},staticRenderFns:[]}})",
        ],
    );
}

#[test]
fn static_trees() {
    client(
        r#"<p :a="b"><i><b>c</b></i><u>d</u></p>"#,
        &[r#"_c('p',{attrs:{"a":b}},[_m(0),_c('u',[_v("d")])])"#, r#"_c('i',[_c('b',[_v("c")])])"#],
    );
    client(
        r#"<p><a v-once>{{ b }}</a><i v-for="c in d" :key="c"><b v-once/></i></p>"#,
        &[
            "_c('p',[_m(0),_l((d),function(c){return _c('i',{key:c},[_o(_c('b'),0,c)])})],2)",
            "_c('a',[_v(_s(b))])",
        ],
    );
    client(
        r#"<p v-pre :a="b"><i>{{ c }}</i></p>"#,
        &["_m(0)", r#"_c('p',{pre:true,attrs:{":a":"b"}},[_c('i',[_v("{{ c }}")])])"#],
    );
}

#[test]
fn server_strings() {
    server(
        r#"<p><a href="b" :c="d" class="e">{{ f }} &lt;</a></p>"#,
        &[
            r#"_c('p',[_ssrNode("<a href=\"b\""+(_ssrAttr("c",d))+" class=\"e\">"+_ssrEscape(_s(f)+" <")+"</a>")])"#,
        ],
    );
    server(
        r#"<p><a v-for="b in c" v-show="b"/><i v-if="d"/></p>"#,
        &[
            r#"_c('p',[_ssrNode((_ssrList((c),function(b){return ("<a"+(_ssrStyle(null,null, { display: (b) ? '' : 'none' }))+"></a>")}))+((d)?("<i></i>"):"<!---->"))])"#,
        ],
    );
    server(
        "<p><b><Box/>a</b><i v-c>d</i></p>",
        &[
            r#"_c('p',[_ssrNode("<b>","</b>",[_c('Box'),_ssrNode("a")],2),_c('i',{directives:[{name:"c",rawName:"v-c"}]},[_ssrNode("d")])])"#,
        ],
    );
}
