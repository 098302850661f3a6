"""Thins out old backups. Only days and weeks that have a backup count, so a year away from the game costs none."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence

from claysim.store.backups.blob_store import Backup, BadBackup, BlobStore, Reason

RECENT, DAILY, WEEKLY = 12, 14, 12
OF_EACH_OTHER_REASON = 5
MAX_BYTES = 250 * 2**20  # beyond what the latest backup takes


def by_priority(backups: Sequence[Backup]) -> list[Backup]:
    """Return the backups worth keeping, most valuable first. `backups` must be newest first."""
    days = _last_of_each(backups, lambda backup: backup.when.astimezone().date())[:DAILY]
    weeks = _last_of_each(backups, lambda backup: backup.when.astimezone().isocalendar()[:2])[:WEEKLY]
    by_reason = {reason: [backup for backup in backups if backup.reason == reason] for reason in Reason}
    recent = by_reason.pop(Reason.ROUTINE)[:RECENT]
    kinds = [days, recent, weeks, *(each[:OF_EACH_OTHER_REASON] for each in by_reason.values())]
    ranked = sorted((place, kind, backup) for kind, each in enumerate(kinds) for place, backup in enumerate(each))
    return list(dict.fromkeys(backup for _, _, backup in ranked))


def prune(blob_store: BlobStore, latest: Backup, spared: Collection[Backup] = ()) -> Iterator[None]:
    """Delete unwanted backups and unused blobs, yielding often so that the caller can pause.

    Manifests are deleted before blobs, so a backup that is listed is always whole.
    """
    everything = blob_store.backups()
    protected = [latest, *(backup for backup in spared if backup in everything)]
    keeping: dict[Backup, set[str]] = {}
    for backup in dict.fromkeys([*protected, *by_priority(everything)]):
        try:
            keeping[backup] = {copy.digest for copy in blob_store.copies(backup).values()}
        except BadBackup as bad:
            if bad.transient:
                return  # or the blobs that it refers to would be deleted as unused
            keeping[backup] = set()
        yield
    sizes, needed, room = Counter(blob_store.sizes()), set(keeping[latest]), MAX_BYTES
    for backup, digests in list(keeping.items())[1:]:
        cost = blob_store.size(backup) + sum(sizes[digest] for digest in digests - needed)
        if cost <= room or backup in protected:
            needed |= digests
            room -= cost
        else:
            del keeping[backup]
    for backup in set(everything) - set(keeping):
        blob_store.remove(backup)
    for digest in sizes.keys() - needed:
        blob_store.discard(digest)
        yield


def _last_of_each(backups: Sequence[Backup], period: Callable[[Backup], Hashable]) -> list[Backup]:
    return sorted({period(backup): backup for backup in reversed(backups)}.values(), reverse=True)
