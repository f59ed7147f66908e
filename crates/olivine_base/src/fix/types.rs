//! The fixes in props and events that are declared by a type.

fixes! {
    from super::styles::END;

    BOOLEAN_NOT_CAST = "boolean-not-cast" {
        official: "A boolean behind a type parameter or a conditional type is overlooked, so `<X many />` gives `''`.",
        right: "It gives `true`. An absent prop stays `undefined`, as programs rely on that.",
        source: "TypeScript, and Vue's docs on boolean casting.",
    }
    WRONGLY_REQUIRED = "wrongly-required" {
        official: "The props of each member of a union are all required, so Vue warns of each valid use in development.",
        right: "Only those that every member requires are.",
        source: "TypeScript.",
    }
    PROP_NOT_DECLARED = "prop-not-declared" {
        official: "Of an interface that is declared twice, the second's `extends` is overlooked, so those props fall through as attributes.",
        right: "They are declared.",
        source: "TypeScript.",
    }
    EVENT_NOT_DECLARED = "event-not-declared" {
        official: "Events that are named by a type such as `keyof Events` are not declared, so a listener also falls through to the root element.",
        right: "They are declared.",
        source: "TypeScript, and the same names as string literals.",
    }
}
