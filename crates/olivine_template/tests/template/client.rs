//! The exact code for each directive.

fn body(source: &str) -> String {
    crate::render_body(source, false)
}

#[test]
fn interpolation() {
    assert_eq!(
        body("<p>Sum: {{ a + b }}!</p>"),
        r#"
  return (_openBlock(), _createElementBlock("p", null, "Sum: " + _toDisplayString(_ctx.a + _ctx.b) + "!", 1 /* TEXT */))
"#
    );
}

#[test]
fn v_if() {
    assert_eq!(
        body(r#"<i v-if="a" /><b v-else-if="b" /><template v-else>c</template>"#),
        r#"
  return (_ctx.a)
    ? (_openBlock(), _createElementBlock("i", _hoisted_1))
    : (_ctx.b)
      ? (_openBlock(), _createElementBlock("b", _hoisted_2))
      : (_openBlock(), _createElementBlock(_Fragment, { key: 2 }, [
          _createTextVNode("c")
        ], 64 /* STABLE_FRAGMENT */))
"#
    );
}

#[test]
fn v_for() {
    assert_eq!(
        body(r#"<i v-for="({ id }, n) of list" :key="id">{{ n }}</i>"#),
        r#"
  return (_openBlock(true), _createElementBlock(_Fragment, null, _renderList(_ctx.list, ({ id }, n) => {
    return (_openBlock(), _createElementBlock("i", { key: id }, _toDisplayString(n), 1 /* TEXT */))
  }), 128 /* KEYED_FRAGMENT */))
"#
    );
}

#[test]
fn v_bind() {
    assert_eq!(
        body(r#"<i :id="a" :class="b" :view-box.camel="c" :title />"#),
        r#"
  return (_openBlock(), _createElementBlock("i", {
    id: _ctx.a,
    class: _normalizeClass(_ctx.b),
    viewBox: _ctx.c,
    title: _ctx.title
  }, null, 10 /* CLASS, PROPS */, _hoisted_1))
"#
    );
    assert_eq!(
        body(r#"<i id="a" v-bind="b" :[c]="d" />"#),
        r#"
  return (_openBlock(), _createElementBlock("i", _mergeProps({ id: "a" }, _ctx.b, { [_ctx.c || ""]: _ctx.d }), null, 16 /* FULL_PROPS */))
"#
    );
}

#[test]
fn v_on() {
    assert_eq!(
        body(r#"<i @click.stop="go" @keyup.enter.once="n++" />"#),
        r#"
  return (_openBlock(), _createElementBlock("i", {
    onClick: _cache[0] || (_cache[0] = _withModifiers((...args) => (_ctx.go && _ctx.go(...args)), ["stop"])),
    onKeyupOnce: _cache[1] || (_cache[1] = _withKeys($event => (_ctx.n++), ["enter"]))
  }, null, 32 /* NEED_HYDRATION */))
"#
    );
}

#[test]
fn v_model() {
    assert_eq!(
        body(r#"<input type="checkbox" v-model="a.b">"#),
        r#"
  return _withDirectives((_openBlock(), _createElementBlock("input", {
    type: "checkbox",
    "onUpdate:modelValue": _cache[0] || (_cache[0] = $event => ((_ctx.a.b) = $event))
  }, null, 512 /* NEED_PATCH */)), [
    [_vModelCheckbox, _ctx.a.b]
  ])
"#
    );
    assert_eq!(
        body(r#"<Field v-model:text.trim="a" />"#),
        r#"
  const _component_Field = _resolveComponent("Field")

  return (_openBlock(), _createBlock(_component_Field, {
    text: _ctx.a,
    "onUpdate:text": _cache[0] || (_cache[0] = $event => ((_ctx.a) = $event)),
    textModifiers: { trim: true }
  }, null, 8 /* PROPS */, ["text"]))
"#
    );
}

#[test]
fn v_slot() {
    assert_eq!(
        body(
            r#"<List><template #row="{ item }">{{ item }}</template><template v-if="a" #foot>b</template></List>"#
        ),
        r#"
  const _component_List = _resolveComponent("List")

  return (_openBlock(), _createBlock(_component_List, null, _createSlots({
    row: _withCtx(({ item }) => [
      _createTextVNode(_toDisplayString(item), 1 /* TEXT */)
    ]),
    _: 2 /* DYNAMIC */
  }, [
    (_ctx.a)
      ? {
          name: "foot",
          fn: _withCtx(() => [
            _cache[0] || (_cache[0] = _createTextVNode("b", -1 /* CACHED */))
          ]),
          key: "0"
        }
      : undefined
  ]), 1024 /* DYNAMIC_SLOTS */))
"#
    );
}

#[test]
fn slot_outlet() {
    assert_eq!(
        body(r#"<slot name="row" :row-id="a">none</slot>"#),
        r#"
  return _renderSlot(_ctx.$slots, "row", { rowId: _ctx.a }, () => [
    _cache[0] || (_cache[0] = _createTextVNode("none", -1 /* CACHED */))
  ])
"#
    );
}

#[test]
fn v_once() {
    assert_eq!(
        body("<p v-once>{{ a }}</p>"),
        r#"
  return _cache[0] || (
    _setBlockTracking(-1, true),
    (_cache[0] = _createElementVNode("p", null, [
      _createTextVNode(_toDisplayString(_ctx.a), 1 /* TEXT */)
    ])).cacheIndex = 0,
    _setBlockTracking(1),
    _cache[0]
  )
"#
    );
}

#[test]
fn v_memo() {
    assert_eq!(
        body(r#"<p v-memo="[a]">{{ b }}</p>"#),
        r#"
  return _withMemo([_ctx.a], () => (_openBlock(), _createElementBlock("p", null, [
    _createTextVNode(_toDisplayString(_ctx.b), 1 /* TEXT */)
  ])), _cache, 0)
"#
    );
}

#[test]
fn v_show() {
    assert_eq!(
        body(r#"<p v-show="a" />"#),
        r#"
  return _withDirectives((_openBlock(), _createElementBlock("p", null, null, 512 /* NEED_PATCH */)), [
    [_vShow, _ctx.a]
  ])
"#
    );
}

#[test]
fn v_html() {
    assert_eq!(
        body(r#"<p v-html="a" />"#),
        r#"
  return (_openBlock(), _createElementBlock("p", { innerHTML: _ctx.a }, null, 8 /* PROPS */, _hoisted_1))
"#
    );
}

#[test]
fn v_text() {
    assert_eq!(
        body(r#"<p v-text="a" />"#),
        r#"
  return (_openBlock(), _createElementBlock("p", {
    textContent: _toDisplayString(_ctx.a)
  }, null, 8 /* PROPS */, _hoisted_1))
"#
    );
}

#[test]
fn v_cloak() {
    assert_eq!(
        body("<p v-cloak>a</p>"),
        r#"
  return (_openBlock(), _createElementBlock("p", null, "a"))
"#
    );
}

#[test]
fn v_pre() {
    assert_eq!(
        body(r#"<p v-pre :a="b">{{ c }}</p>"#),
        r#"
  return (_openBlock(), _createElementBlock("p", _hoisted_1, "{{ c }}"))
"#
    );
}

#[test]
fn custom_directive() {
    assert_eq!(
        body(r#"<p v-tip:top.slow="a" />"#),
        r#"
  const _directive_tip = _resolveDirective("tip")

  return _withDirectives((_openBlock(), _createElementBlock("p", null, null, 512 /* NEED_PATCH */)), [
    [
      _directive_tip,
      _ctx.a,
      "top",
      { slow: true }
    ]
  ])
"#
    );
}

#[test]
fn dynamic_and_built_in_components() {
    assert_eq!(
        body(r#"<KeepAlive><component :is="a" /></KeepAlive>"#),
        r"
  return (_openBlock(), _createBlock(_KeepAlive, null, [
    (_openBlock(), _createBlock(_resolveDynamicComponent(_ctx.a)))
  ], 1024 /* DYNAMIC_SLOTS */))
"
    );
}

#[test]
fn static_nodes() {
    assert_eq!(
        body("<p><b>a</b>{{ b }}</p>"),
        r#"
  return (_openBlock(), _createElementBlock("p", null, [
    _cache[0] || (_cache[0] = _createElementVNode("b", null, "a", -1 /* CACHED */)),
    _createTextVNode(_toDisplayString(_ctx.b), 1 /* TEXT */)
  ]))
"#
    );
    assert_eq!(
        body(r#"<p><i id="a" /><i id="b" /><i id="c" /><i id="d" /><i :id="1 + 1">&lt;</i></p>"#),
        r#"
  return (_openBlock(), _createElementBlock("p", null, [...(_cache[0] || (_cache[0] = [
    _createStaticVNode("<i id=\"a\"></i><i id=\"b\"></i><i id=\"c\"></i><i id=\"d\"></i><i id=\"2\">&lt;</i>", 5)
  ]))]))
"#
    );
}
