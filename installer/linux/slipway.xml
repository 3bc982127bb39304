<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-slipway+json">
    <comment>Slipway snapshot</comment>
    <sub-class-of type="application/json"/>
    <icon name="slipway"/>
    <glob pattern="*.slipway.json" weight="60"/>
    <glob pattern="*.slipway"/>
  </mime-type>
</mime-info>
