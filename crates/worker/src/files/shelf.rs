//! Work kept in IndexedDB. A table is written once, as a project; its edits are a small record that names it.
//!
//! The stores and the record's fields are a format, whose version is the database's.

use idb::{DatabaseEvent, Factory, ObjectStore, ObjectStoreParams, Transaction, TransactionMode};
use js_sys::{Date, Math};
use serde::{Deserialize, Serialize};
use tunelab_import::{Project, Schema, StoredSchema};
use wasm_bindgen::JsValue;

use super::{Handle, blob};
use crate::bridge::{Binary, Job, Query, Refusal};

const TABLES: &str = "tables";
const RECORDS: &str = "records";

/// One state of a record. Revision 0 has not been saved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    pub id: u32,
    pub revision: u32,
}

#[derive(Serialize, Deserialize)]
struct Record {
    stamp: Stamp,
    table: u32,
    name: String,
    rows: usize,
    /// Milliseconds since 1970.
    saved: f64,
    settings: String,
    schema: StoredSchema,
}

/// Why the browser's storage failed.
struct Trouble(Refusal);

impl From<idb::Error> for Trouble {
    fn from(error: idb::Error) -> Self {
        Self(match error {
            idb::Error::DomException(cause) if cause.name() == "VersionError" => {
                "This browser's storage belongs to a newer version of Tunelab.".into()
            }
            _ => "This browser's storage is full or blocked.".into(),
        })
    }
}

/// One transaction over both stores.
struct Shelf {
    transaction: Transaction,
    tables: ObjectStore,
    records: ObjectStore,
}

impl Shelf {
    async fn open(mode: TransactionMode) -> Result<Self, Trouble> {
        let mut request = Factory::new()?.open("tunelab", Some(1))?;
        request.on_upgrade_needed(|event| {
            for store in [TABLES, RECORDS] {
                _ = event.database().and_then(|database| database.create_object_store(store, ObjectStoreParams::new()));
            }
        });
        let database = request.await?;
        let transaction = database.transaction(&[TABLES, RECORDS], mode)?;
        // It closes when the transaction ends, so an idle tab never blocks a later version's upgrade.
        database.close();
        Ok(Self { tables: transaction.object_store(TABLES)?, records: transaction.object_store(RECORDS)?, transaction })
    }

    async fn record(&self, id: u32) -> Result<Option<Record>, Trouble> {
        Ok(self.records.get(JsValue::from(id))?.await?.and_then(parse))
    }

    async fn records(&self) -> Result<Vec<Record>, Trouble> {
        Ok(self.records.get_all(None, None)?.await?.into_iter().filter_map(parse).collect())
    }

    /// A full disk shows only here.
    async fn finish(self) -> Result<(), Trouble> {
        let committed = self.transaction.await?.is_committed();
        committed.then_some(()).ok_or_else(|| Trouble("This browser's storage is full.".into()))
    }
}

fn parse(stored: JsValue) -> Option<Record> {
    serde_json::from_str(&stored.as_string()?).ok()
}

/// Keeps a table with its edits. If another tab has changed the record, this makes a new one and returns its stamp.
#[derive(Serialize, Deserialize)]
pub struct Save {
    pub stamp: Stamp,
    pub handle: Handle,
    pub rows: usize,
    pub schema: Schema,
    /// As JSON.
    pub settings: String,
}

impl Save {
    async fn save(self, job: &Job) -> Result<Stamp, Trouble> {
        let Self { stamp, handle, rows, schema, settings } = self;
        let (shelf, table) = (Shelf::open(TransactionMode::ReadWrite).await?, JsValue::from(handle.id));
        let overtaken = shelf.record(stamp.id).await?.is_some_and(|stored| stored.stamp != stamp);
        if shelf.tables.get_key(table.clone())?.await?.is_none() {
            let data = handle.clone().dataset(schema.clone(), job).map_err(Trouble)?;
            let project = Project::new(serde_json::json!({}), Some(data));
            shelf.tables.put(&blob(project.write().as_bytes()), Some(&table))?.await?;
        }
        let id = if overtaken { (Math::random() * f64::from(u32::MAX)) as u32 } else { stamp.id };
        let (stamp, schema) = (Stamp { id, revision: stamp.revision + 1 }, StoredSchema(schema));
        let record = Record { stamp, table: handle.id, name: handle.name, rows, saved: Date::now(), settings, schema };
        let json = serde_json::to_string(&record).expect("a record has only string keys");
        shelf.records.put(&json.into(), Some(&id.into()))?.await?;
        shelf.finish().await.map(|()| stamp)
    }
}

impl Query for Save {
    type Answer = Stamp;
    const NAME: &str = "save";
    const BINARY: Binary = Binary::Importer;

    async fn answer(self, job: &Job) -> Result<Stamp, Refusal> {
        self.save(job).await.map_err(|trouble| trouble.0)
    }
}

/// Finds a record, and attaches its table as a project file.
#[derive(Serialize, Deserialize)]
pub struct Recall(pub u32);

#[derive(Serialize, Deserialize)]
pub struct Recalled {
    pub stamp: Stamp,
    pub table: u32,
    pub schema: Schema,
    pub settings: String,
}

impl Query for Recall {
    type Answer = Option<Recalled>;
    const NAME: &str = "recall";
    const BINARY: Binary = Binary::Importer;

    async fn answer(self, job: &Job) -> Result<Self::Answer, Refusal> {
        let recall = async {
            let shelf = Shelf::open(TransactionMode::ReadOnly).await?;
            let Some(Record { stamp, table, schema, settings, .. }) = shelf.record(self.0).await? else {
                return Ok(None);
            };
            Ok(shelf.tables.get(JsValue::from(table))?.await?.map(|file| {
                job.attached.replace(file);
                Recalled { stamp, table, schema: schema.0, settings }
            }))
        };
        recall.await.map_err(|Trouble(reason)| reason)
    }
}

/// All that is kept, newest first.
#[derive(Serialize, Deserialize)]
pub struct List;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub id: u32,
    pub name: String,
    pub rows: usize,
    /// The time of its last change, as the user's locale writes it.
    pub saved: String,
}

impl Query for List {
    type Answer = Vec<Entry>;
    const NAME: &str = "list";
    const BINARY: Binary = Binary::Importer;

    async fn answer(self, _: &Job) -> Result<Self::Answer, Refusal> {
        let list = async { Shelf::open(TransactionMode::ReadOnly).await?.records().await };
        let mut records = list.await.map_err(|trouble| trouble.0)?;
        records.sort_by(|a, b| b.saved.total_cmp(&a.saved));
        let entry = |Record { stamp, name, rows, saved, .. }| {
            let saved = Date::new(&JsValue::from_f64(saved)).to_locale_string("default", &JsValue::UNDEFINED).into();
            Entry { id: stamp.id, name, rows, saved }
        };
        Ok(records.into_iter().map(entry).collect())
    }
}

/// Deletes a record, and its table unless another record names that too.
#[derive(Serialize, Deserialize)]
pub struct Forget(pub u32);

impl Query for Forget {
    type Answer = ();
    const NAME: &str = "forget";
    const BINARY: Binary = Binary::Importer;

    async fn answer(self, _: &Job) -> Result<(), Refusal> {
        let forget = async {
            let shelf = Shelf::open(TransactionMode::ReadWrite).await?;
            let Some(Record { table, .. }) = shelf.record(self.0).await? else { return Ok(()) };
            shelf.records.delete(JsValue::from(self.0))?.await?;
            if shelf.records().await?.iter().all(|other| other.table != table) {
                shelf.tables.delete(JsValue::from(table))?.await?;
            }
            shelf.finish().await
        };
        forget.await.map_err(|trouble| trouble.0)
    }
}
