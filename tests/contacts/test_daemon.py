from tests.service.scene import MINUTE


def test_the_daemon_reads_a_profile_confirms_its_address_mails_a_reminder_and_stops(stage):
    scene, address = stage(mail=True, board={"reminder_field": "rappels :"}), "dani@example.org"
    scene.member("Dani").profile["Rappels"] = address
    game = scene.start_game()
    scene.wait_for(lambda: scene.mails(address) and len(scene.messages("Dani")) == 5)
    scene.confirm_address("Dani", address)
    scene.run_until(game.due - 200 * MINUTE)
    scene.wait_for(lambda: len(scene.mails(address)) == 2)
    assert "La noche 1 se cierra" in scene.mails(address)[1].get_content()
    scene.mail(address, "stop")
    scene.wait()
    assert "se acabaron los avisos" in scene.news("Dani")
