//! Files and links that the import worker writes about the work on the screen.

use leptos::prelude::*;
use tunelab_import::Schema;
use tunelab_worker::files::{Export, Format, Pack, Rows};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use super::link::{WITH_DATA, address, to_json};
use super::{Work, complain};
use crate::bridge::{Failure, call};
use crate::state::{OpenTable, Origin};
use crate::ui::download;

impl Work {
    /// The table, if the screen is about it.
    fn table_on_screen(self) -> Option<OpenTable> {
        self.app.table.get().filter(|_| self.app.setup.read().origin == Origin::Table)
    }

    fn pack(self, as_link: bool) -> impl Future<Output = Result<(String, JsValue), Failure>> + use<> {
        let table = self.table_on_screen();
        let blob = attachment(table.as_ref());
        let table = table.map(|table| (table.file.handle.clone(), table.schema));
        let pack = Pack { settings: to_json(&self.app.setup.read()), table, as_link };
        async move { call(&pack, &blob).await }
    }

    /// The address that opens the present setup, with the table's cells in it.
    pub fn link_with_data(self) -> impl Future<Output = Result<String, Failure>> + use<> {
        let packed = self.pack(true);
        async { Ok(address(&format!("{WITH_DATA}{}", packed.await?.0))) }
    }

    pub fn save_project(self) {
        let packed = self.pack(false);
        spawn_local(async { packed.await.map_or_else(complain, |(_, file)| download("project.tunelab.json", &file)) });
    }

    pub fn export(self, format: Format) {
        let (Some(study), table) = (self.app.requested.get(), self.table_on_screen()) else { return };
        let blob = attachment(table.as_ref());
        let (schema, rows) = match (table, study.scenario()) {
            (Some(table), _) => (table.schema, Rows::Table(table.file.handle.clone())),
            (None, Some(it)) => {
                (Schema::from(&*self.app.space.get()), Rows::Simulated(it.clone(), study.averaging.seed))
            }
            (None, None) => return,
        };
        let export = Export { format, schema, rows, count: study.rows };
        spawn_local(async move {
            call(&export, &blob).await.map_or_else(complain, |(_, file)| download(format.file_name(), &file));
        });
    }
}

fn attachment(table: Option<&OpenTable>) -> JsValue {
    table.map(|table| table.file.blob.clone().into()).unwrap_or_default()
}
