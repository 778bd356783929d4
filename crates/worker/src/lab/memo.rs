//! The last few results of one computation.

use std::cell::RefCell;
use std::sync::Arc;

use futures::lock::Mutex;

use crate::bridge::Refusal;

pub struct Memo<K, V> {
    capacity: usize,
    /// The most recently used is last.
    known: RefCell<Vec<(K, Arc<V>)>>,
    computing: Mutex<()>,
}

impl<K: Clone + PartialEq, V> Memo<K, V> {
    /// Leaked, since it lasts as long as its worker and is held across awaits.
    pub fn new(capacity: usize) -> &'static Self {
        Box::leak(Box::new(Self { capacity, known: RefCell::default(), computing: Mutex::new(()) }))
    }

    /// Queries that want the same value wait for the first. If that one is cancelled, the next takes over.
    pub async fn get(&self, key: &K, compute: impl Future<Output = Result<V, Refusal>>) -> Result<Arc<V>, Refusal> {
        if let Some(value) = self.find(key) {
            return Ok(value);
        }
        let _turn = self.computing.lock().await;
        match self.find(key) {
            Some(value) => Ok(value),
            None => Ok(self.insert(key.clone(), compute.await?)),
        }
    }

    pub fn find(&self, key: &K) -> Option<Arc<V>> {
        let mut known = self.known.borrow_mut();
        let index = known.iter().position(|(other, _)| other == key)?;
        known[index..].rotate_left(1);
        known.last().map(|(_, value)| value.clone())
    }

    pub fn insert(&self, key: K, value: V) -> Arc<V> {
        let (mut known, value) = (self.known.borrow_mut(), Arc::new(value));
        if known.len() == self.capacity {
            known.remove(0);
        }
        known.push((key, value.clone()));
        value
    }
}
