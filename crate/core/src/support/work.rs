//! Long computations that can be paused.
//!
//! Anything that may outlast a frame is an `async fn` that calls [`spend`] as it goes. There is no
//! runtime and no clock: the caller polls a [`Job`] for as long as it has time, or calls [`finish`].

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Multiply-adds between two chances to pause: about a quarter of a millisecond.
pub const SLICE: usize = 4_000_000;

thread_local! {
    static SPENT: Cell<usize> = const { Cell::new(0) };
}

/// Records work, in multiply-adds or their equivalent, and pauses once a slice has been used.
pub async fn spend(work: usize) {
    SPENT.set(SPENT.get().saturating_add(work));
    poll_fn(|_| {
        if SPENT.get() < SLICE {
            return Poll::Ready(());
        }
        SPENT.set(0);
        Poll::Pending
    })
    .await;
}

/// A paused computation. Dropping it cancels it.
pub struct Job<T>(Pin<Box<dyn Future<Output = T>>>);

impl<T> Job<T> {
    pub fn new(computation: impl Future<Output = T> + 'static) -> Self {
        Self(Box::pin(computation))
    }

    /// Does one slice of the work. Once this has given the result, the job is used up.
    pub fn resume(&mut self) -> Option<T> {
        resume(self.0.as_mut())
    }
}

/// Runs a computation to its end without pausing.
pub fn finish<T>(computation: impl Future<Output = T>) -> T {
    let mut computation = pin!(computation);
    loop {
        if let Some(result) = resume(computation.as_mut()) {
            return result;
        }
    }
}

fn resume<T>(computation: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match computation.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}
