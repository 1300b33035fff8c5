subtitle: treekit
search: false
format:
  revealjs:
    theme: [default, ../../slides.scss]
    width: 1280
    height: 720
    margin: 0.05
    slide-number: true
    embed-resources: true
  pptx: default
