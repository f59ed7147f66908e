//! The fixes in Vue 2's templates.

fixes! {
    from super::types::END;

    HANDLER_NOT_CALLED = "handler-not-called" {
        official: "A handler such as `処理`, `actions[row.kind]` or `async () => save()` is evaluated, but never called.",
        right: "It is called with the event.",
        source: "Vue 3, and the same handler with an ASCII name or without `async`.",
    }
    DYNAMIC_EVENT_TWICE = "dynamic-event-twice" {
        official: "Two listeners such as `@[name]=\"a\" v-on:[name]=\"b\"` listen for the text `name`, and not for its value.",
        right: "Both listen for the event that the value names.",
        source: "Either listener alone.",
    }
    SLOT_REPLACES_NAMESAKE = "slot-replaces-namesake" {
        official: "Of two slots whose names are written alike, such as `#[name]` in two loops or `#a` under two `v-if`s, the first is lost.",
        right: "Each fills its slot whenever its own loop or condition says so.",
        source: "Vue 3, and the same loops with different variables.",
    }
    BRANCH_KEEPS_OTHER_SLOT = "branch-keeps-other-slot" {
        official: "Going from a `v-else-if` to another, or to the `v-else`, a component goes on showing the scoped slots of the branch before.",
        right: "It shows the slots of its own branch.",
        source: "The same branches with a `v-if` each.",
    }
    SERVER_UNESCAPED_ATTRIBUTE = "server-unescaped-attribute" {
        official: "The server writes fixed attributes unescaped, so a `\"` ends the value, and a line break in `style` becomes `\\n`.",
        right: "The browser reads the value that the template has.",
        source: "The client.",
    }
    SERVER_DROPS_COMPUTED_NAME = "server-drops-computed-name" {
        official: "The server leaves out `:[name]` on an element that it writes as a string.",
        right: "The attribute is rendered.",
        source: "The client.",
    }
}
