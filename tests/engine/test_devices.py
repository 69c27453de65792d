from concurrent.futures import ThreadPoolExecutor

import numpy as np
from threadpoolctl import threadpool_info

from engine.devices import NumpyDevice


def test_products_on_several_threads_round_alike_and_leave_the_blas_setting_alone():
    device, random = NumpyDevice(), np.random.default_rng(0)
    left, right = (random.standard_normal(shape, np.float32) for shape in [(12, 480), (480, 256)])
    with ThreadPoolExecutor(4) as pool:
        before, alone = threadpool_info(), device.product(left, right)
        products = list(pool.map(device.product, [left] * 200, [right] * 200))
        assert threadpool_info() == before
    assert all(np.array_equal(product, alone) for product in products)
