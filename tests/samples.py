"""Model-written sample texts."""

import random

TITLE = "Vlada ograničila cijene goriva"
ARTICLE = (
    "Vlada Republike Hrvatske ograničila je cijene goriva na tri mjeseca. Ministar financija "
    "rekao je da državni proračun može podnijeti manje trošarine. Prema podacima Europske unije, "
    "cijene goriva rastu zbog skuplje nafte.\n\nHrvatska narodna banka (HNB) očekuje da će "
    "inflacija usporiti. U HNB-u dodaju da o cijenama goriva ovisi i turizam. Vlada će izmjene "
    "Zakona o radu poslati u Sabor, a Europskoj uniji predložiti zajedničku nabavu plina."
)

SUBJECTS = {
    "sport": "nogomet utakmica trener stadion prvenstvo navijač vratar sudac momčad igrač",
    "novac": "banka kredit kamata inflacija štednja dionica burza valuta dug porez",
    "zdravlje": "bolnica liječnik cjepivo pacijent terapija lijek virus operacija bolest klinika",
}
_FRAMES = ("Tema je {}.", "Spominje se i {}.", "Danas je {} u središtu.", "Tu je i {}.")


def archive(size, *, tagged=False, seed=0):
    """Documents on one subject each. Editors here always tag a subject's last two words."""
    choose = random.Random(seed)
    documents = []
    for number in range(size):
        words = list(SUBJECTS.values())[number % len(SUBJECTS)].split()
        drawn = [*choose.choices(words[:-2], k=20), *words[-2:]]
        text = " ".join(choose.choice(_FRAMES).format(word) for word in drawn)
        tags = [words[-2].upper(), words[-1]] if tagged else []
        documents.append({"id": f"d{number}", "title": "", "text": text, "keyphrases": tags})
    return documents
