//! An amount that may be spent, and that comes back at a steady rate: a token bucket.

use crate::{limits::per_address::Rate, lock::locked};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

pub(crate) struct Allowance {
    most: f64,
    per_second: f64,
    balance: Mutex<Balance>,
}

struct Balance {
    /// It is below zero if more was spent than there was.
    left: f64,
    at: Instant,
}

impl Allowance {
    pub(super) fn new((most, period): Rate) -> Self {
        let balance = Mutex::new(Balance { left: most, at: Instant::now() });
        Self { most, per_second: most / period.as_secs_f64(), balance }
    }

    pub(crate) fn spend(&self, amount: f64) {
        self.balance().left -= amount;
    }

    /// Waits until any debt is paid.
    pub(crate) async fn repay(&self) {
        let debt = self.debt();
        if !debt.is_zero() {
            tokio::time::sleep(debt).await;
        }
    }

    /// Spends one, if there is one left.
    pub(crate) fn take_one(&self) -> bool {
        let mut balance = self.balance();
        let has_one = balance.left >= 1.0;
        balance.left -= f64::from(has_one);
        has_one
    }

    pub(crate) fn has_one(&self) -> bool {
        self.balance().left >= 1.0
    }

    pub(super) fn is_full(&self) -> bool {
        self.balance().left >= self.most
    }

    /// How long it will take for what was overspent to come back.
    pub(super) fn debt(&self) -> Duration {
        Duration::try_from_secs_f64(-self.balance().left / self.per_second).unwrap_or_default()
    }

    fn balance(&self) -> MutexGuard<'_, Balance> {
        let (mut balance, now) = (locked(&self.balance), Instant::now());
        let earned = (now - balance.at).as_secs_f64() * self.per_second;
        *balance = Balance { left: self.most.min(balance.left + earned), at: now };
        balance
    }
}
