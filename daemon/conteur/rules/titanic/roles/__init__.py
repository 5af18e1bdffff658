"""The cast, a file for each role."""

from conteur.rules.titanic.roles.doctora import Doctora
from conteur.rules.titanic.roles.ermitano import Ermitano
from conteur.rules.titanic.roles.espia import Espia
from conteur.rules.titanic.roles.hibrido import Asesino, Hibrido
from conteur.rules.titanic.roles.justiciera import Justiciera
from conteur.rules.titanic.roles.politico import Politico
from conteur.rules.titanic.roles.role import Role
from conteur.rules.titanic.roles.sectaria import Sectaria
from conteur.rules.titanic.roles.stripper import Stripper
from conteur.rules.titanic.roles.susurrante import Susurrante

ROLES: dict[str, Role] = {
    "sectaria": Sectaria(),
    "doctora": Doctora(),
    "espia": Espia(),
    "hibrido": Hibrido(),
    "politico": Politico(),
    "stripper": Stripper(),
    "justiciera": Justiciera(),
    "ermitano": Ermitano(),
    "susurrante": Susurrante(),
    "pasajero": Role(),
    "asesino": Asesino(),
}
