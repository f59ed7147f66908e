//! The exact code for the server.

fn body(source: &str) -> String {
    crate::render_body(source, true)
}

#[test]
fn attributes() {
    assert_eq!(
        body(r#"<p><a :href="a" :class="b" class="c" :disabled="d">{{ e }}</a></p>"#),
        r#"
  _push(`<p${
    _ssrRenderAttrs(_attrs)
  }><a${
    _ssrRenderAttr("href", _ctx.a)
  } class="${
    _ssrRenderClass([_ctx.b, "c"])
  }"${
    (_ssrIncludeBooleanAttr(_ctx.d)) ? " disabled" : ""
  }>${
    _ssrInterpolate(_ctx.e)
  }</a></p>`)
"#
    );
}

#[test]
fn v_if_and_v_for() {
    assert_eq!(
        body(r#"<p><i v-if="a" /><b v-for="n in b" /></p>"#),
        r"
  _push(`<p${_ssrRenderAttrs(_attrs)}>`)
  if (_ctx.a) {
    _push(`<i></i>`)
  } else {
    _push(`<!---->`)
  }
  _push(`<!--[-->`)
  _ssrRenderList(_ctx.b, (n) => {
    _push(`<b></b>`)
  })
  _push(`<!--]--></p>`)
"
    );
}

#[test]
fn v_model() {
    assert_eq!(
        body(r#"<p><input v-model="a"><textarea v-model="b" /></p>"#),
        r#"
  _push(`<p${
    _ssrRenderAttrs(_attrs)
  }><input${
    _ssrRenderAttr("value", _ctx.a)
  }><textarea>${
    _ssrInterpolate(_toDisplayString(_ctx.b).replace(/^[\n\r]/, "\n$&"))
  }</textarea></p>`)
"#
    );
}

#[test]
fn v_show_and_v_html() {
    assert_eq!(
        body(r#"<p><i v-show="a" v-html="b" /></p>"#),
        r#"
  _push(`<p${
    _ssrRenderAttrs(_attrs)
  }><i style="${
    _ssrRenderStyle((_ctx.a) ? null : { display: "none" })
  }">${
    (_ctx.b) ?? ''
  }</i></p>`)
"#
    );
}

#[test]
fn component_with_slot() {
    assert_eq!(
        body("<p><Card>{{ a }}</Card></p>"),
        r#"
  const _component_Card = _resolveComponent("Card")

  _push(`<p${_ssrRenderAttrs(_attrs)}>`)
  _push(_ssrRenderComponent(_component_Card, null, {
    default: _withCtx((_, _push, _parent, _scopeId) => {
      if (_push) {
        _push(`${_ssrInterpolate(_ctx.a)}`)
      } else {
        return [
          _createTextVNode(_toDisplayString(_ctx.a), 1 /* TEXT */)
        ]
      }
    }),
    _: 1 /* STABLE */
  }, _parent))
  _push(`</p>`)
"#
    );
}
