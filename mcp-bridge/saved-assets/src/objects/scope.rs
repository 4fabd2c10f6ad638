use std::rc::Rc;
use std::sync::Arc;

use super::asset::origin_of;
use super::{Asset, Instance, Loader, MAX_PREFAB_DEPTH, Object};
use crate::yaml::Document;

/// A file, as seen through the prefab instances that bring it into the file being looked at.
pub(crate) struct Scope<'a> {
    pub loader: &'a Loader<'a>,
    pub asset: Arc<Asset>,
    /// The instance that places this file, and the scope of the file that holds that instance.
    pub outer: Option<(Arc<Instance>, Rc<Self>)>,
    depth: usize,
}

impl<'a> Scope<'a> {
    pub fn top(loader: &'a Loader<'a>, asset: Arc<Asset>) -> Rc<Self> {
        Rc::new(Self { loader, asset, outer: None, depth: 0 })
    }

    /// The scope inside one of this file's instances. `None` past the limit, which is also where a cycle ends.
    pub fn enter(self: &Rc<Self>, instance: i64) -> Option<Rc<Self>> {
        let instance = self.asset.instance(instance).filter(|_| self.depth < MAX_PREFAB_DEPTH)?;
        let asset = self.loader.source(&instance);
        Some(Rc::new(Self { loader: self.loader, asset, outer: Some((instance, self.clone())), depth: self.depth + 1 }))
    }

    /// This scope, then each one further out.
    pub fn outwards(self: &Rc<Self>) -> impl Iterator<Item = &Rc<Self>> {
        std::iter::successors(Some(self), |scope| scope.outer.as_ref().map(|(_, outer)| outer))
    }

    pub fn object(self: &Rc<Self>, document: Document) -> Object<'a> {
        Object::new(self.clone(), document.position)
    }

    /// The object that has this id in this scope's file.
    pub fn find(self: &Rc<Self>, id: i64) -> Option<Object<'a>> {
        match self.asset.yaml.document(id) {
            Some(document) if !document.is_stripped() => Some(self.object(document)),
            _ => self.inherited(id).and_then(|(inner, id)| inner.find(id)),
        }
    }

    /// The game object that is, or has, the object with this id. For a part of a model, that is the model's root.
    pub fn nearest_game_object(self: &Rc<Self>, id: i64) -> Option<Object<'a>> {
        match self.asset.yaml.document(id) {
            Some(document) if !document.is_stripped() => self.object(document).game_object(),
            _ => self.inherited(id).and_then(|(inner, id)| inner.nearest_game_object(id).or_else(|| inner.root())),
        }
    }

    /// A prefab's top game object.
    pub fn root(self: &Rc<Self>) -> Option<Object<'a>> {
        self.object(self.asset.root()?).game_object()
    }

    fn inherited(self: &Rc<Self>, id: i64) -> Option<(Rc<Self>, i64)> {
        let (instance, id_in_source) = match self.asset.yaml.document(id) {
            Some(stripped) => origin_of(stripped)?,
            None if id == 0 => return None,
            None => (*self.loader.contents(&self.asset).ok()?.ids.get(&id)?)?,
        };
        Some((self.enter(instance)?, id_in_source))
    }
}
