from conteur.boards.custom.adapter import Custom

ENGINE = Custom
