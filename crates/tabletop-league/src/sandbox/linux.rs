//! The restrictions themselves. Landlock judges files and signals, and seccomp the rest, with whatever
//! an older Landlock lacks.

use super::{runtimes::LATEST_LANDLOCK, watch::BACKSTOPS};
use landlock::{ABI, Access, AccessFs, CompatLevel, Compatible, Scope, path_beneath_rules};
use landlock::{Ruleset, RulesetAttr, RulesetCreatedAttr};
use rustix::process::{Resource, Rlimit, Signal, set_parent_process_death_signal, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};
use std::os::unix::process::CommandExt;
use std::{convert::Infallible, error::Error, ffi::OsString, path::Path, process::Command};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Confines this process, which then becomes `command`. It returns only if it cannot.
pub(super) fn enter(scratch: &Path, readable: &[OsString], command: &[OsString]) -> Box<dyn Error> {
    let enter = || -> Result<Infallible> {
        let (program, arguments) = command.split_first().ok_or("there is no command")?;
        limit_resources()?;
        limit_calls(limit_files(scratch, readable)?)?;
        Err(format!("{}: {}", program.display(), Command::new(program).args(arguments).exec())
            .into())
    };
    let Err(error) = enter();
    error
}

fn limit_resources() -> Result<()> {
    let [memory, file] = BACKSTOPS;
    for (resource, most) in [(Resource::Data, memory), (Resource::Fsize, file), (Resource::Core, 0)]
    {
        let most =
            Some(rustix::process::getrlimit(resource).maximum.map_or(most, |ours| ours.min(most)));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    // The teacher may be root.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    Ok(set_parent_process_death_signal(Some(Signal::KILL))?)
}

/// Gives the version of Landlock that it used.
fn limit_files(scratch: &Path, readable: &[OsString]) -> Result<i32> {
    let latest = std::env::var(LATEST_LANDLOCK).ok().and_then(|version| version.parse().ok());
    let create = |version: i32| {
        let abi = ABI::from(version);
        let rules = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        let rules = rules.handle_access(AccessFs::from_all(abi)).ok()?;
        let rules = if version < 6 { rules } else { rules.scope(Scope::from_all(abi)).ok()? };
        Some((rules.create().ok()?, version))
    };
    let (rules, version) = (1..=latest.unwrap_or(6).min(6)).rev().find_map(create).ok_or(
        "this system has no Landlock, which needs Linux 5.13 or later, and must be turned on",
    )?;
    let (all, read) = (AccessFs::from_all(version.into()), AccessFs::from_read(version.into()));
    rules
        // A file has fewer kinds of access than a folder.
        .set_compatibility(CompatLevel::BestEffort)
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(["/proc/self"], read))?
        .add_rules(path_beneath_rules([scratch, Path::new("/dev/null")], all))?
        .restrict_self()?;
    Ok(version)
}

fn limit_calls(landlock: i32) -> Result<()> {
    use libc::*;
    let condition = |argument, comparison, value: c_int| {
        SeccompCondition::new(
            argument,
            SeccompCmpArgLen::Dword,
            comparison,
            value.cast_unsigned().into(),
        )
    };
    let when = |argument, comparison, value| {
        SeccompRule::new(vec![condition(argument, comparison, value)?])
    };
    let has_bits =
        |argument, bits: c_int| when(argument, SeccompCmpOp::MaskedEq(bits as u64), bits);
    let of_another = || when(0, SeccompCmpOp::Ne, 0);
    let refused = [
        // The network, and the sockets of programs on this machine.
        (vec![SYS_socket, SYS_io_uring_setup], vec![]),
        (vec![SYS_socketpair], vec![when(1, SeccompCmpOp::MaskedEq(0xe), SOCK_DGRAM)?]),
        // Memory that the limit does not count, and things that would outlast the program.
        (vec![SYS_mmap], vec![has_bits(3, MAP_SHARED | MAP_ANONYMOUS)?]),
        (
            vec![SYS_memfd_create, SYS_shmget, SYS_shmat, SYS_semget, SYS_msgget, SYS_mq_open],
            vec![],
        ),
        (vec![SYS_add_key, SYS_request_key, SYS_keyctl], vec![]),
        (vec![SYS_prlimit64], vec![of_another()?]),
    ];
    // Sound programs make these calls too, so they seem to succeed.
    let ignored = [
        // The process stays in its group, all of which is killed at the end.
        (vec![SYS_setsid, SYS_setpgid], vec![]),
        // Nobody else can be slowed down.
        (
            vec![
                SYS_setpriority,
                SYS_ioprio_set,
                SYS_sched_setaffinity,
                SYS_sched_setscheduler,
                SYS_sched_setattr,
            ],
            vec![],
        ),
        // Landlock does not guard what is known about a file. The numbers are calls that libc does not name yet.
        (
            vec![
                SYS_fchmod,
                SYS_fchmodat,
                SYS_fchown,
                SYS_fchownat,
                SYS_utimensat,
                452,
                463,
                466,
                469,
            ],
            vec![],
        ),
        (
            vec![
                SYS_setxattr,
                SYS_lsetxattr,
                SYS_fsetxattr,
                SYS_removexattr,
                SYS_lremovexattr,
                SYS_fremovexattr,
            ],
            vec![],
        ),
        #[cfg(target_arch = "x86_64")]
        (vec![SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat], vec![]),
    ];
    // Before version 3, Landlock lets a file be emptied that may only be read.
    let empties = |argument| {
        [O_RDONLY, O_ACCMODE]
            .into_iter()
            .map(move |mode| {
                when(argument, SeccompCmpOp::MaskedEq((O_ACCMODE | O_TRUNC) as u64), mode | O_TRUNC)
            })
            .collect::<std::result::Result<Vec<_>, _>>()
    };
    let truncating = [
        (vec![SYS_truncate, SYS_open_by_handle_at], vec![]),
        (vec![SYS_openat], empties(2)?),
        #[cfg(target_arch = "x86_64")]
        (vec![SYS_open], empties(1)?),
    ];
    // Its flags cannot be read here. Told that there is no such call, programs use the older one.
    let unknown = [(vec![SYS_openat2], vec![])];
    // Before version 6, it does not keep signals in. Only the program itself and its whole group can
    // then be signalled, and any other process seems to have gone.
    let own = std::process::id().cast_signed();
    let not_own = [0, own, -own]
        .into_iter()
        .map(|pid| condition(0, SeccompCmpOp::Ne, pid))
        .collect::<std::result::Result<_, _>>()?;
    let (set_owner_of_thread, set_owner, set_group) = (15, 0x8901, 0x8902);
    let signalling = [
        (
            vec![SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo],
            vec![SeccompRule::new(not_own)?],
        ),
        (vec![SYS_pidfd_send_signal], vec![]),
        (
            vec![SYS_fcntl],
            vec![
                when(1, SeccompCmpOp::Eq, F_SETOWN)?,
                when(1, SeccompCmpOp::Eq, set_owner_of_thread)?,
            ],
        ),
        (
            vec![SYS_ioctl],
            vec![when(1, SeccompCmpOp::Eq, set_owner)?, when(1, SeccompCmpOp::Eq, set_group)?],
        ),
    ];
    let filters = [
        (&refused[..], EPERM, true),
        (&ignored, 0, true),
        (&truncating, EACCES, landlock < 3),
        (&unknown, ENOSYS, landlock < 3),
        (&signalling, ESRCH, landlock < 6),
    ];
    for (calls, error, _) in filters.into_iter().filter(|&(_, _, is_needed)| is_needed) {
        // Each call may have a second number, for x32.
        let numbers = |call: c_long| [call, call | 0x4000_0000].map(i64::from);
        let rules = calls.iter().flat_map(|(calls, rules)| {
            calls.iter().copied().flat_map(numbers).map(|call| (call, rules.clone()))
        });
        let action = SeccompAction::Errno(error.cast_unsigned());
        let filter = SeccompFilter::new(
            rules.collect(),
            SeccompAction::Allow,
            action,
            std::env::consts::ARCH.try_into()?,
        )?;
        seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?;
    }
    Ok(())
}
