//! The people whom a visitor has played, and who of them will hear from the visitor.

use parlour_api::people::PersonEntry;
use parlour_api::{Code, Problem, Visitor, digest};
use parlour_sitting::Holder;
use parlour_store::Rival;

use crate::limits;
use crate::storage::Storage;

/// A list shows no holder, and no two lists have the same id for anybody.
fn id_of(asker: &Holder, rival: &Rival) -> String {
    digest(&format!("{} {}", asker.as_str(), rival.holder.as_str()))[..16].to_owned()
}

async fn rivals(storage: &Storage, visitor: &Visitor) -> Result<Vec<Rival>, Problem> {
    let person = visitor.key().map(|_| visitor.person.clone())?;
    storage.search(move |store| Ok(store.rivals(&person, limits::PEOPLE)?)).await
}

pub(crate) async fn list(storage: &Storage, visitor: &Visitor) -> Result<Vec<PersonEntry>, Problem> {
    let asker = visitor.holder()?;
    let entry = |rival: Rival| {
        let (id, Rival { name, played_ms, games, wins, losses, blocked, .. }) = (id_of(asker, &rival), rival);
        PersonEntry { id, name, played_ms, games, wins, losses, blocked }
    };
    Ok(rivals(storage, visitor).await?.into_iter().map(entry).collect())
}

pub(crate) async fn find(storage: &Storage, visitor: &Visitor, id: &str) -> Result<Rival, Problem> {
    let (asker, rivals) = (visitor.holder()?, rivals(storage, visitor).await?);
    let rival = rivals.into_iter().find(|rival| id_of(asker, rival) == id);
    rival.ok_or_else(|| Code::NotFound.because("that is nobody whom you have played"))
}

/// Refuses a challenge or a rematch if one of `holders` has blocked the visitor.
pub(crate) async fn check_welcome(
    storage: &Storage,
    visitor: &Visitor,
    holders: Vec<Holder>,
) -> Result<(), Problem> {
    let person = visitor.person.clone();
    storage
        .read(move |store| {
            for holder in &holders {
                if store.is_blocked_by(&person, holder)? {
                    return Err(Code::Forbidden.because("that player is not taking new games").into());
                }
            }
            Ok(())
        })
        .await
}
