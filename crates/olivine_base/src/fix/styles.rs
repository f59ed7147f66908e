//! The fixes in scoped styles.

fixes! {
    from super::vapor::END;

    GLOBAL_DROPS_SELECTOR = "global-drops-selector" {
        official: "What follows `:global()` is dropped, so `:global(.night) .title` styles `.night`.",
        right: "It styles `.night .title`, where `.title` is the component's.",
        source: "CSS: a selector is for its last element.",
    }
    PSEUDO_DROPS_LIST = "pseudo-drops-list" {
        official: "`:deep(.a, .b)` keeps only `.a`, and so do `:slotted()` and `:global()`.",
        right: "The selector is written once for each argument.",
        source: "CSS: a list matches what any of its selectors does.",
    }
    PSEUDO_LEFT_IN = "pseudo-left-in" {
        official: "A second of Vue's pseudo-classes, as in `:deep(.row) :deep(.cell)`, or one inside `:not()`, stays in the CSS, and browsers drop the rule.",
        right: "Each gives way to its argument. A CSS module keeps such a `:global()`, which is its own.",
        source: "CSS has no such pseudo-classes.",
    }
    STAR_IS_DROPPED = "star-is-dropped" {
        official: "A leading `*` is dropped even where it counts, so `* + p` becomes `+ p`.",
        right: "It stays before a combinator, and in nested rules.",
        source: "The same rule without `scoped`.",
    }
    LIST_LOSES_SCOPE = "list-loses-scope" {
        official: "In `.tray, :deep(.row) { .cell {} }`, `.tray` is not scoped, and styles the whole page.",
        right: "Each selector of the list is scoped.",
        source: "The same list in the other order.",
    }
    GLOBAL_IS_SCOPED = "global-is-scoped" {
        official: "In `:global(.a) { top: 0; &:hover {} }`, the declarations and the `&` apply only to the component's elements.",
        right: "They apply to each `.a` of the page.",
        source: "The same rule without nested rules.",
    }
    NESTING_BREAKS_PARENT = "nesting-breaks-parent" {
        official: "With a rule nested in it, a rule for `:slotted(.a)`, `.a >>> .b`, `.a::before` or a second `:deep()` styles other elements, or none.",
        right: "It styles what it does without the nested rule.",
        source: "The same rules written flat.",
    }
    NESTING_SKIPS_CHILDREN = "nesting-skips-children" {
        official: "`.a { > :first-child {} }` and `.a { :deep(.b) {} }` need another of the component's elements between `.a` and what they style.",
        right: "They match the children of `.a`.",
        source: "The same rules written flat.",
    }
    DECLARATION_IS_MOVED = "declaration-is-moved" {
        official: "Beside nested rules, a declaration that follows a nested `@media` is moved before it, and no longer wins.",
        right: "It keeps its place.",
        source: "CSS Nesting, and the same rule without `scoped`.",
    }
    AT_RULE_LOSES_SCOPE = "at-rule-loses-scope" {
        official: "Beside nested rules, the declarations in an at-rule inside another, such as `@supports` in `@media`, style the whole page.",
        right: "They are scoped.",
        source: "Vue's docs: scoped styles apply to the component alone.",
    }
    ANIMATION_IN_CAPITALS = "animation-in-capitals" {
        official: "`@KEYFRAMES` and `ANIMATION` are not recognised in capitals, so the animation never plays.",
        right: "They are scoped as in lower case.",
        source: "CSS: these names ignore case.",
    }
}
