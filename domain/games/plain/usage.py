from rollbook.domain.language.usage import Usage

USAGES: tuple[Usage, ...] = ()
