//! The fixes in scoped styles.

fixes! {
    from super::vapor::END;
}
