# The .deb and .rpm packages. `make dist` runs nfpm in a folder that holds these files.
name: redline
arch: ${PACKAGE_ARCH}
version: ${PACKAGE_VERSION}
section: devel
maintainer: The redline maintainers
description: |
  Review a Markdown draft and a model's verdict on it as track changes
  redline shows the draft in the terminal with the findings beside it, and
  writes only the changes that you accept.
umask: 0o022
contents:
  - src: redline
    dst: /usr/bin/redline
    file_info:
      mode: 0o755
  - src: share/man/man1/redline.1
    dst: /usr/share/man/man1/redline.1
  - src: share/bash-completion/completions/redline
    dst: /usr/share/bash-completion/completions/redline
  - src: share/fish/vendor_completions.d/redline.fish
    dst: /usr/share/fish/vendor_completions.d/redline.fish
  - src: share/zsh/site-functions/_redline
    dst: /usr/share/zsh/vendor-completions/_redline
    packager: deb
  - src: share/zsh/site-functions/_redline
    dst: /usr/share/zsh/site-functions/_redline
    packager: rpm
  - src: README.md
    dst: /usr/share/doc/redline/README.md
  - src: docs/*.{md,json,svg}
    dst: /usr/share/doc/redline/docs/
