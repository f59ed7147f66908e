//! What the generated code imports and declares before it renders. Users' transforms may add to it.

use super::assets::Import;
use crate::ast::Expression;
use crate::helpers::Helpers;
use crate::names::NameSet;

#[derive(Debug, Default)]
pub(crate) struct Module<'a> {
    pub helpers: Helpers<'a>,
    pub components: NameSet<'a>,
    pub directives: NameSet<'a>,
    pub filters: NameSet<'a>,
    pub imports: Vec<Import<'a>>,
    /// The code of the functions that the optimiser's code calls.
    pub definitions: Vec<&'static str>,
    pub hoists: Vec<&'a Expression<'a>>,
    pub temporaries: u32,
    pub cache_slots: u32,
}
