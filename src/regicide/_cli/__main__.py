from regicide._cli import main

main()
