//! What a project last gave a rulebook.

use std::fmt::{self, Display};

use serde::Deserialize;

use hedgerow_core::level::syntax::{Fields, list, quoted_list};
use hedgerow_core::level::{Digest, Text};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GivenRules {
    /// Each rule's id and digest, in the project's order.
    pub(super) rules: Vec<(u32, Digest)>,
    /// The groups that were switched off, each as `layer/group`.
    pub(super) off: Vec<Text>,
}

impl Display for GivenRules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rules = self
            .rules
            .iter()
            .map(|(id, digest)| format!("({id}, {digest})"));
        let mut fields = Fields::begin(f, "rules", list(rules))?;
        fields.add_if(!self.off.is_empty(), "off", quoted_list(&self.off))?;
        fields.end()
    }
}
