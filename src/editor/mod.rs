use crate::preview::Session;
use crate::store::Error;
pub fn run(_: Option<&std::path::Path>) -> Result<(), Error> {
    Err(Error::new("the editor is not built"))
}
pub fn run_player(
    _: Session,
    _: std::sync::Arc<crate::theme::Theme>,
    _: &str,
    _: Box<dyn Fn(&Session) -> Result<Session, Error>>,
) -> Result<(), Error> {
    run(None)
}
