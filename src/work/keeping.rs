//! Keeps the table in hand, with its edits and setup, in the browser's storage.

use std::sync::Arc;

use leptos::ev;
use leptos::prelude::*;
use tunelab_worker::files::{Content, Entry, Forget, Handle, List, Open, Recall, Recalled, Save};
use web_sys::Blob;

use super::link::{from_json, to_json};
use super::tables::{Draft, Then};
use super::{Work, complain, query, refused, spawn, throttled};
use crate::bridge::{Failure, Notice, call, status};
use crate::state::{Kept, Origin, Page, Setup, TableFile};

/// Milliseconds between saves during a drag.
const REST: u64 = 150;

impl Work {
    pub(super) fn keep_tables(self) {
        // Said once for each table, not at every edit.
        let warned = StoredValue::new(None);
        let save = move || async move {
            let Some((file, save)) = self.unsaved().filter(|_| self.changing.get() == 0) else { return };
            if let Some(reason) = self.save(&file, save).await.err().and_then(Failure::message)
                && warned.write_value().replace(file.handle.id) != Some(file.handle.id)
            {
                let advice = "Your table will not survive a reload: save a project from Share.";
                complain(refused(format!("{reason} {advice}")));
            }
        };
        let save_soon = throttled(REST, Box::new(move || Box::pin(save())));
        Effect::new(move || {
            self.app.setup.track();
            self.app.table.track();
            self.draft.track();
            if self.changing.get() == 0 {
                save_soon();
            }
        });
        window_event_listener(ev::beforeunload, move |event| _ = self.unsaved().map(|_| event.prevent_default()));
    }

    /// The record of the table in hand.
    pub fn record(self) -> Option<u32> {
        self.in_hand().map(|(file, _)| file.kept.read().stamp.id)
    }

    fn unsaved(self) -> Option<(Arc<TableFile>, Save)> {
        let ((file, schema), setup) = (self.in_hand()?, self.app.setup.read());
        let kept = file.kept.get();
        let analysed = self.app.table.read().as_ref().is_some_and(|table| table.file == file);
        let settings = if analysed && setup.origin == Origin::Table { settings(&setup) } else { kept.settings.clone() };
        let save = Save { stamp: kept.stamp, handle: file.handle.clone(), rows: file.rows, schema, settings };
        (kept.schema.as_ref() != Some(&save.schema) || kept.settings != save.settings).then_some((file, save))
    }

    async fn save(self, file: &TableFile, save: Save) -> Result<(), Failure> {
        let (stamp, _) = call(&save, &file.blob).await?;
        if stamp.id != save.stamp.id {
            let text = "Another tab has changed this table too, so this tab now keeps a copy of its own.";
            status().tell(Notice::Info(text.into()));
        }
        file.kept.set(Kept { stamp, schema: Some(save.schema), settings: save.settings });
        self.stored.notify();
        Ok(())
    }

    /// Turns to an origin. The open table gets back the setup that it last had.
    pub fn choose(self, origin: Origin) {
        if !(origin == Origin::Table && self.resume(self.app.setup.get().page)) {
            self.app.edit(|setup| setup.switch(origin));
        }
    }

    /// Returns to the open table with the setup that it last had, if it is the one in hand.
    pub(super) fn resume(self, page: Page) -> bool {
        let table = self.app.table.get().filter(|table| Some(table.file.kept.read().stamp.id) == self.record());
        let setup = table.and_then(|table| from_json(&table.file.kept.read().settings).ok());
        setup.map(|setup| self.app.setup.set(Setup { page, origin: Origin::Table, ..setup })).is_some()
    }

    /// Opens a record, and says whether there is one. `then` is given its setup.
    pub(super) async fn recall(self, turn: u32, record: u32, then: impl Fn(Setup) -> Then) -> Result<bool, Failure> {
        let (Some(Recalled { stamp, table, schema, settings: stored }), blob) = query(&Recall(record)).await? else {
            return Ok(false);
        };
        let setup = Setup { origin: Origin::Table, ..from_json(&stored)? };
        let handle = Handle { id: table, name: String::new(), options: Default::default() };
        let Content::Table(table) = call(&Open(handle.clone()), &blob).await?.0.map_err(refused)? else {
            return Ok(false);
        };
        let file = TableFile {
            handle: Handle { name: table.name, ..handle },
            blob: Blob::from(blob),
            rows: table.rows,
            notes: table.notes,
            sheets: vec![],
            kept: ArcRwSignal::new(Kept { stamp, schema: Some(schema.clone()), settings: settings(&setup) }),
        };
        let draft = Draft { taken_up: true, ..Draft::new(Arc::new(file), schema, vec![]) };
        self.bind(turn, draft, then(setup), None).await.map(|()| true)
    }

    pub async fn earlier(self) -> Result<Vec<Entry>, Failure> {
        Ok(query(&List).await?.0)
    }

    /// Opens earlier work, and stays on the page.
    pub fn reopen(self, record: u32) {
        let page = self.app.setup.read_untracked().page;
        self.change(|turn| async move {
            let found = self.recall(turn, record, |setup| Then::Restore(Box::new(Setup { page, ..setup }))).await?;
            self.stored.notify();
            found.then_some(()).ok_or_else(|| refused("That table has been deleted."))
        });
    }

    /// Deletes a record, and closes its table if that is open.
    pub fn forget(self, record: u32) {
        let is_it = |file: &TableFile| file.kept.read_untracked().stamp.id == record;
        self.draft.update(|draft| _ = draft.take_if(|draft| is_it(&draft.file)));
        let closed = self.app.table.write().take_if(|table| is_it(&table.file)).is_some();
        if closed && self.app.setup.read_untracked().origin == Origin::Table {
            self.app.edit(|setup| setup.switch(Setup::default().origin));
        }
        spawn(async move {
            query(&Forget(record)).await.map_or_else(complain, |_| self.stored.notify());
        });
    }
}

/// Without the page, since looking around is no edit.
fn settings(setup: &Setup) -> String {
    to_json(&Setup { page: Page::default(), ..setup.clone() })
}
