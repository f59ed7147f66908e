//! The fixes in props and events that are declared by a type.

fixes! {
    from super::styles::END;
}
