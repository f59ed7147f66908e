//! The fixes in Vapor mode.

fixes! {
    from super::templates::END;
}
