from rollbook.domain.usage import Usage

USAGES: tuple[Usage, ...] = ()
