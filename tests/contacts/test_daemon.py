import re

from tests.service.scene import MINUTE


def test_the_daemon_reads_a_profile_confirms_its_address_mails_a_reminder_and_stops(stage):
    scene, address = stage(mail=True, board={"reminder_field": "rappels :"}), "dani@example.org"
    scene.member("Dani").profile["Rappels"] = address
    game = scene.start_game({"Ana": "sectaria", "Dani": "pasajero", "Eva": "pasajero", "Gala": "pasajero"})
    scene.wait_for(lambda: scene.mails(address))
    scene.mail(address, re.findall(r"\b\d{6}\b", " ".join(message.text for message in scene.messages("Dani")))[0])
    scene.run_until(game.due - 240 * MINUTE)
    scene.wait_for(lambda: len(scene.mails(address)) == 2)
    assert "La noche 1 se cierra" in scene.mails(address)[1].get_content()
    scene.mail(address, "stop")
    scene.wait()
    assert "se acabaron los avisos" in scene.news("Dani")
