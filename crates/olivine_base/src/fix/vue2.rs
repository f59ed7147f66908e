//! The fixes in Vue 2's templates.

fixes! {
    from super::types::END;
}
