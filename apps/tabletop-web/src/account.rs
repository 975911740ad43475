//! What each address may use. All memory, storage and processor time that a visitor causes is
//! charged to their address's account.

mod allowance;
mod lane;
mod quota;

pub(crate) use quota::{Lease, Quota};

use crate::limits::per_address::{self, MINUTE, Rate};
use crate::lock::locked;
use allowance::Allowance;
use lane::{Lane, Threads};
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZero;
use std::sync::{Arc, Mutex};
use tabletop_pages::error::{Result, too_many};

/// Work on more bytes than this is heavy, as it could take a millisecond.
const LARGE: usize = 128 << 10;

pub(crate) struct Account {
    pub(crate) address: IpAddr,
    /// It stands for the address in the database, and means nothing after a restart.
    pub(crate) id: i64,
    pub(crate) most_unfinished_tables: u32,
    pub(crate) new_tables: Allowance,
    pub(crate) wrong_codes: Allowance,
    pub(crate) guesses: Allowance,
    pub(crate) wrong_passwords: Allowance,
    pub(crate) logged_refusals: Allowance,
    pub(crate) stored_bytes: Allowance,
    pub(crate) uploaded_bytes: Allowance,
    pub(crate) connections: Quota,
    memory: Quota,
    /// Ordinary requests and pushes.
    pub(crate) light: Lane,
    /// Reviews, and whatever is done with a long game or a large deck.
    pub(crate) heavy: Lane,
    /// Bots' thinking. It is apart, as whatever waited for it could tell of their roles.
    pub(crate) bots: Lane,
}

impl Account {
    /// Where to do the work on so many bytes.
    pub(crate) fn lane(&self, size: usize) -> &Lane {
        if size > LARGE { &self.heavy } else { &self.light }
    }

    /// Does the work on so many bytes: at once, unless it is heavy.
    pub(crate) async fn work<T: Send + 'static>(
        &self,
        size: usize,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if size > LARGE { self.heavy.run(job).await } else { job() }
    }

    /// Large things cannot take all of it, so that ordinary games from the address go on.
    pub(crate) fn memory(&self, bytes: usize) -> Result<Lease> {
        let lease = match bytes > 4 * LARGE {
            true => self.memory.lease_sparingly(bytes),
            false => self.memory.lease(bytes),
        };
        let why = "your address has too many tables, pages or downloads open; close some, or wait a few minutes";
        lease.ok_or_else(|| too_many(why))
    }

    pub(crate) fn check_storage(&self) -> Result<()> {
        let why =
            "your address has stored as much as this server allows for now; try again in an hour";
        if self.stored_bytes.debt().is_zero() { Ok(()) } else { Err(too_many(why)) }
    }

    /// Whether a new account would be no different.
    fn is_settled(&self) -> bool {
        let counts =
            [&self.new_tables, &self.wrong_codes, &self.wrong_passwords, &self.logged_refusals];
        let times = [&self.light, &self.heavy, &self.bots].map(|lane| &*lane.seconds);
        counts.into_iter().chain(times).chain([&self.stored_bytes]).all(Allowance::is_full)
            && self.memory.held() + self.connections.held() == 0
    }
}

pub(crate) struct Accounts {
    by_address: Mutex<HashMap<IpAddr, Arc<Account>>>,
    tables_per_minute: u32,
    ids: RandomState,
    light_threads: Threads,
    heavy_threads: Threads,
    bots_threads: Threads,
}

impl Accounts {
    pub(crate) fn new(tables_per_minute: u32) -> std::io::Result<Self> {
        // One core is left for people's requests.
        let spare_cores = std::thread::available_parallelism().map_or(1, NonZero::get) - 1;
        let threads = |fewest: usize| Threads::new(spare_cores.max(fewest));
        Ok(Self {
            by_address: Mutex::default(),
            tables_per_minute,
            ids: RandomState::new(),
            light_threads: threads(4)?,
            // So that one address's long review keeps nobody else waiting.
            heavy_threads: threads(2)?,
            bots_threads: threads(1)?,
        })
    }

    pub(crate) fn of(&self, address: IpAddr) -> Arc<Account> {
        // One household has a whole IPv6 network, so it counts as one address.
        let address = match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        let mut accounts = locked(&self.by_address);
        Arc::clone(accounts.entry(address).or_insert_with(|| Arc::new(self.open(address))))
    }

    pub(crate) fn forget_settled(&self) {
        locked(&self.by_address)
            .retain(|_, account| Arc::strong_count(account) > 1 || !account.is_settled());
    }

    fn open(&self, address: IpAddr) -> Account {
        let tables = f64::from(self.tables_per_minute);
        let scale = f64::max(1.0, tables / f64::from(per_address::TABLES_PER_MINUTE));
        let rate = |(most, period): Rate| (most * scale, period);
        let count = |most: usize| (most as f64 * scale) as usize;
        Account {
            address,
            id: self.ids.hash_one(address).cast_signed(),
            most_unfinished_tables: count(per_address::UNFINISHED_TABLES)
                .try_into()
                .unwrap_or(u32::MAX),
            new_tables: Allowance::new((tables, MINUTE)),
            wrong_codes: Allowance::new(per_address::WRONG_CODES),
            guesses: Allowance::new(per_address::GUESSES),
            wrong_passwords: Allowance::new(per_address::WRONG_PASSWORDS),
            logged_refusals: Allowance::new(per_address::LOGGED_REFUSALS),
            stored_bytes: Allowance::new(rate(per_address::STORED_BYTES)),
            uploaded_bytes: Allowance::new(rate(per_address::UPLOADED_BYTES)),
            connections: Quota::new(count(per_address::CONNECTIONS)),
            memory: Quota::new(count(per_address::MEMORY_BYTES)),
            light: Lane::new(rate(per_address::LIGHT_SECONDS), self.light_threads),
            heavy: Lane::new(rate(per_address::HEAVY_SECONDS), self.heavy_threads),
            bots: Lane::new(rate(per_address::BOTS_SECONDS), self.bots_threads),
        }
    }
}
