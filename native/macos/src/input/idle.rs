use std::time::{Duration, Instant};

/// The system stamps a posted event a little after it is sent.
const DELIVERY: Duration = Duration::from_millis(50);

/// Tells the user's last input from the helper's, which the system's idle timer counts alike.
#[derive(Default)]
pub struct Idle {
    last_posted: Option<Instant>,
    last_user: Option<Instant>,
}

impl Idle {
    /// Takes in the system's timer, and answers with the time since the user's own last input.
    pub fn update(&mut self, now: Instant, system_idle: Duration) -> Option<Duration> {
        let last_event = now.checked_sub(system_idle)?;
        if self.last_posted.is_none_or(|posted| last_event > posted + DELIVERY) {
            self.last_user = Some(last_event);
        }
        self.last_user.map(|user| now - user)
    }

    pub fn posted(&mut self, now: Instant) {
        self.last_posted = Some(now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_helpers_own_input_does_not_count_as_the_users() {
        let (start, seconds) = (Instant::now(), Duration::from_secs);
        let mut idle = Idle::default();
        idle.update(start + seconds(10), seconds(10));
        idle.posted(start + seconds(10));
        assert_eq!(idle.update(start + seconds(12), seconds(2)), Some(seconds(12)));
        assert_eq!(idle.update(start + seconds(15), seconds(1)), Some(seconds(1)));
    }
}
