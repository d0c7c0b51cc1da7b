//! Collecting without a sort.
//!
//! Each type that is sorted adds some kilobytes to the WebAssembly, and `collect` sorts to make a `BTreeSet` or a
//! `BTreeMap`. For the same reason, the library's small sorts are `sort_by_cached_key`, which shares its code among all
//! keys of one type.

pub fn gathered<C: Default + Extend<T>, T>(items: impl IntoIterator<Item = T>) -> C {
    let mut collection = C::default();
    collection.extend(items);
    collection
}
