foreach(name edit files import map mesh_files mesh_grid regions render schemas scripts sim tiled
             tiled_refusals)
  pp_test(toolbox.${name} ${PARAPET_PYTHON} tests/e2e/toolbox/test_${name}.py)
endforeach()
